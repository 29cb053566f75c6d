#include "engine/limit/chain.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>

namespace nimsweep {
namespace {

constexpr std::size_t kMostMerges = 100'000'000;  // Transitions merged.
constexpr std::size_t kMostFill = 10'000'000;     // Transitions added.

// Sorts transitions by target, merges those with the same one, and drops any to `self`.
// Staying put only delays the chain, which changes nothing that is asked of it.
void tidy(std::vector<Transition>& transitions, std::size_t self) {
    std::ranges::stable_sort(transitions, {}, &Transition::to);
    std::vector<Transition> merged;
    for (const Transition& each : transitions) {
        if (each.to == self) continue;
        if (merged.empty() || merged.back().to != each.to) merged.push_back({each.to, 0});
        merged.back().probability += each.probability;
    }
    transitions = std::move(merged);
}

// Makes a state describe a whole stay in it, up to the transition that leaves.
void leave_for_certain(ChainState& state) {
    Scalar leaving = 0;
    for (const Transition& each : state.transitions) leaving += each.probability;
    for (Transition& each : state.transitions) each.probability /= leaving;
    state.reward /= leaving;
    state.weight /= leaving;
}

// The chain while states are being taken out of it.
class Elimination {
public:
    explicit Elimination(std::vector<ChainState>& states)
        : states_(states), sources_(states.size()), gone_(states.size()) {
        for (std::size_t from = 0; from < states_.size(); ++from) {
            tidy(states_[from].transitions, from);
            for (const Transition& each : states_[from].transitions) {
                sources_[each.to].push_back(from);
            }
        }
    }

    // Markowitz's estimate of the transitions that eliminating a state adds.
    std::size_t cost(std::size_t state) {
        std::erase_if(sources_[state], [this](std::size_t from) { return gone_[from]; });
        return sources_[state].size() * states_[state].transitions.size();
    }

    void eliminate(std::size_t state) {
        leave_for_certain(states_[state]);
        gone_[state] = true;
        for (const std::size_t from : std::exchange(sources_[state], {})) bypass(from, state);
    }

    bool too_costly() const { return work_ > kMostMerges || fill_ > kMostFill; }

private:
    // Replaces the transition from `from` to `via` by transitions to wherever `via` leads.
    void bypass(std::size_t from, std::size_t via) {
        ChainState& source = states_[from];
        const auto link = std::ranges::lower_bound(source.transitions, via, {}, &Transition::to);
        const Scalar share = link->probability;
        source.transitions.erase(link);
        source.reward += share * states_[via].reward;
        source.weight += share * states_[via].weight;

        merged_.clear();
        auto old = source.transitions.begin();
        const auto end = source.transitions.end();
        for (const Transition& onward : states_[via].transitions) {
            if (onward.to == from) continue;
            for (; old != end && old->to < onward.to; ++old) merged_.push_back(*old);
            merged_.push_back({onward.to, share * onward.probability});
            if (old != end && old->to == onward.to) {
                merged_.back().probability += (old++)->probability;
            } else {
                sources_[onward.to].push_back(from);
                ++fill_;
            }
        }
        merged_.insert(merged_.end(), old, end);
        source.transitions = merged_;
        work_ += merged_.size();
    }

    std::vector<ChainState>& states_;
    std::vector<std::vector<std::size_t>> sources_;
    std::vector<bool> gone_;
    std::vector<Transition> merged_;
    std::size_t work_ = 0;
    std::size_t fill_ = 0;
};

}  // namespace

std::optional<ReducedChain> ReducedChain::reduce(std::vector<ChainState> states) {
    ReducedChain chain;
    chain.states_ = std::move(states);
    Elimination elimination(chain.states_);

    using Entry = std::pair<std::size_t, std::size_t>;  // A cost, perhaps out of date, and a state.
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> cheapest;
    for (std::size_t state = 0; state < chain.states_.size(); ++state) {
        cheapest.emplace(elimination.cost(state), state);
    }
    while (!cheapest.empty()) {
        const auto [queued_cost, state] = cheapest.top();
        cheapest.pop();
        if (const std::size_t cost = elimination.cost(state); cost > queued_cost) {
            cheapest.emplace(cost, state);
        } else if (chain.states_[state].transitions.empty()) {
            chain.anchors_.push_back(state);  // It leads only to itself: the last of its class.
        } else {
            elimination.eliminate(state);
            chain.eliminated_.push_back(state);
            if (elimination.too_costly()) return std::nullopt;
        }
    }
    return chain;
}

// An anchor has gathered what is earned between one visit to it and the next.
std::vector<Scalar> ReducedChain::long_run_means() const {
    std::vector<Scalar> means;
    for (const std::size_t anchor : anchors_) {
        means.push_back(states_[anchor].reward / states_[anchor].weight);
    }
    return means;
}

std::vector<Scalar> ReducedChain::spread(const std::vector<Scalar>& class_values) const {
    std::vector<Scalar> values(states_.size());
    for (std::size_t i = 0; i < anchors_.size(); ++i) values[anchors_[i]] = class_values[i];
    for (auto state = eliminated_.rbegin(); state != eliminated_.rend(); ++state) {
        for (const Transition& each : states_[*state].transitions) {
            values[*state] += each.probability * values[each.to];
        }
    }
    return values;
}

}  // namespace nimsweep
