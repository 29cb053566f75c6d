#include "engine/limit/descent.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

namespace nimsweep {

// Calls visit(size, step, next state) for each step that a state can make. `size` is the state's
// smallest size from the base on.
template <class Visit>
void Descent::for_each_step(const DescentRules& rules, std::size_t from, const Visit& visit) {
    const Size size = first_from(rules.base, static_cast<Size>(from / phases_), modulus_);
    scratch_.clear();
    rules.list_steps(size, from % phases_, scratch_);
    for (const Step& step : scratch_) {
        if (step.probability > 0) visit(size, step, state(size - step.amount, step.phase));
    }
}

// A class may only return to a state after several periods. Then it remembers more of the size than
// the state does, and the chain is built again on a modulus that tells those sizes apart.
Descent::Descent(const DescentRules& rules) : phases_(rules.phases), modulus_(rules.period) {
    reduce_chain(rules);
    Size modulus = modulus_;
    for (const std::size_t anchor : chain_->anchors()) {
        modulus = std::lcm(modulus, class_period(rules, anchor));
        if (modulus > kMostSteps) rules.refuse(modulus);
    }
    if (modulus != modulus_) {
        modulus_ = modulus;
        reduce_chain(rules);
    }
    class_limits_ = chain_->long_run_means();
    limits_ = chain_->spread(class_limits_);
}

// A step that crosses the base earns the value where it lands, and a weight of 1.
void Descent::reduce_chain(const DescentRules& rules) {
    if (modulus_ * static_cast<Size>(phases_ * rules.most_steps) > kMostSteps) {
        rules.refuse(modulus_);
    }
    std::vector<ChainState> states(phases_ * static_cast<std::size_t>(modulus_));
    for (std::size_t from = 0; from < states.size(); ++from) {
        for_each_step(rules, from, [&](Size size, const Step& step, std::size_t to) {
            states[from].transitions.push_back({to, step.probability});
            for (Size next = size - step.amount; next < rules.base; next += modulus_) {
                states[from].reward += step.probability * rules.landing(next, step.phase);
                states[from].weight += step.probability;
            }
        });
    }
    chain_ = ReducedChain::reduce(std::move(states));
    if (!chain_) rules.refuse(modulus_);
}

// The greatest common divisor of the sticks taken along the cycles of a closed class.
Size Descent::class_period(const DescentRules& rules, std::size_t anchor) {
    std::unordered_map<std::size_t, Size> taken{{anchor, 0}};  // On the first path found.
    std::vector<std::size_t> open{anchor};
    Size period = 0;
    while (!open.empty()) {
        const std::size_t from = open.back();
        open.pop_back();
        for_each_step(rules, from, [&](Size, const Step& step, std::size_t to) {
            const Size total = taken[from] + step.amount;
            const auto [known, is_new] = taken.emplace(to, total);
            if (is_new) open.push_back(to);
            period = std::gcd(period, total - known->second);
        });
    }
    return period;
}

bool Descent::is_finite() const {
    return std::ranges::all_of(limits_, [](Scalar limit) { return std::isfinite(limit); });
}

std::vector<Scalar> Descent::chances_of_class(std::size_t index) const {
    std::vector<Scalar> indicator(class_limits_.size());
    indicator[index] = 1;
    return chain_->spread(indicator);
}

}  // namespace nimsweep
