#include "engine/limit/long_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "engine/limit/rate.hpp"
#include "nimsweep/error.hpp"
#include "notation/english.hpp"
#include "notation/game.hpp"

namespace nimsweep {
namespace {

constexpr Size kLongestSearch = 2'000'000;
constexpr Size kMostMoves = 2'000'000;  // In one period of the chain.
constexpr Scalar kSameLimit = 1e-12;    // Limits that differ by less are one.

const Match& of_one_pile(const Match& match) {
    if (move_sets(match).size() != 1) throw InputError("the limit is for a game of one pile");
    return match;
}

// An ability that is not certain, kept away from 0 and 1.
double moderate(double ability) {
    return ability == 0 || ability == 1 ? ability : std::clamp(ability, 0.1, 0.9);
}

}  // namespace

PeriodicPile::PeriodicPile(const Match& match) : chances_(of_one_pile(match), kLongestSearch) {
    const std::optional<Period>& period = chances_.sequence().period();
    if (!period) {
        throw InputError(fmt::format(
            "the period of {} is too long to handle: none shows up to n = {}; nimsweep exact gives "
            "w1 at any n",
            braced(moves()), grouped(kLongestSearch)));
    }
    period_ = period->length;
}

void PeriodicPile::refuse(Size length) const {
    throw InputError(
        fmt::format("the chain of {} is too large to solve: it has {} states (two for each size of "
                    "its period), "
                    "with up to {} from each; nimsweep exact gives w1 at any n",
                    braced(moves()), grouped(2 * static_cast<std::uint64_t>(length)),
                    counted(chances_.most_chances(), "move")));
}

// Calls visit(size, amount, next state, probability) for each move that a state can make.
// `size` is the state's smallest size from the base on.
template <class Visit>
void LongRun::for_each_move(std::size_t from, const Visit& visit) const {
    const auto residue = static_cast<Size>(from / 2);
    const std::size_t mover = from % 2;
    const Size size = pile_.base() + (residue + modulus_ - pile_.base() % modulus_) % modulus_;
    const Scalar ability = abilities_.of(mover);
    std::vector<Chance> scratch;
    for (const Chance& chance : pile_.chances().at(size, scratch)) {
        const Scalar probability = chance.at(mover, ability);
        const int amount = chance.move.amount;
        if (probability > 0) visit(size, amount, state(size - amount, 1 - mover), probability);
    }
}

LongRun::LongRun(const PeriodicPile& pile, const Abilities& abilities)
    : pile_(pile), abilities_(abilities), modulus_(pile.period()) {
    check_size();
    PileClimb landing(pile.chances(), {&abilities_, 1});
    while (landing.size() < pile.base() - 1) landing.step();

    // A class may only return to a state after several periods. Then it remembers more of the size
    // than the state does, and the chain is built again on a modulus that tells those sizes apart.
    chain_ = reduce_chain(landing);
    Size modulus = modulus_;
    for (const std::size_t anchor : chain_->anchors()) {
        modulus = std::lcm(modulus, class_period(anchor));
        if (modulus > kMostMoves) pile.refuse(modulus);
    }
    if (modulus != modulus_) {
        modulus_ = modulus;
        check_size();
        chain_ = reduce_chain(landing);
    }
    limits_ = chain_->spread(chain_->long_run_means());
    if (!std::ranges::all_of(limits_, [](Scalar limit) { return std::isfinite(limit); })) {
        throw InputError(fmt::format("abilities {} and {} are too near 0 to compute the limit",
                                     abilities.p1, abilities.p2));
    }
}

void LongRun::check_size() const {
    if (modulus_ * static_cast<Size>(pile_.chances().most_chances()) > kMostMoves) {
        pile_.refuse(modulus_);
    }
}

// A move that crosses the base earns the value where it lands, and a weight of 1.
ReducedChain LongRun::reduce_chain(const PileClimb& landing) const {
    std::vector<ChainState> states(2 * static_cast<std::size_t>(modulus_));
    for (std::size_t from = 0; from < states.size(); ++from) {
        for_each_move(from, [&](Size size, int amount, std::size_t to, Scalar probability) {
            states[from].transitions.push_back({to, probability});
            for (Size next = size - amount; next < pile_.base(); next += modulus_) {
                states[from].reward += probability * landing.values(next, to % 2)[0];
                states[from].weight += probability;
            }
        });
    }
    std::optional<ReducedChain> chain = ReducedChain::reduce(std::move(states));
    if (!chain) pile_.refuse(modulus_);
    return std::move(*chain);
}

// The greatest common divisor of the sticks taken along the cycles of a closed class.
Size LongRun::class_period(std::size_t anchor) const {
    std::unordered_map<std::size_t, Size> taken{{anchor, 0}};  // On the first path found.
    std::vector<std::size_t> open{anchor};
    Size period = 0;
    while (!open.empty()) {
        const std::size_t from = open.back();
        open.pop_back();
        for_each_move(from, [&](Size, int amount, std::size_t to, Scalar) {
            const Size total = taken[from] + amount;
            const auto [known, is_new] = taken.emplace(to, total);
            if (is_new) open.push_back(to);
            period = std::gcd(period, total - known->second);
        });
    }
    return period;
}

std::vector<double> LongRun::cycle() const {
    const auto repeats_after = [this](Size length) {
        for (Size size = length; size < modulus_; ++size) {
            const Scalar gap = limits_[state(size, 0)] - limits_[state(size % length, 0)];
            if (std::abs(gap) > kSameLimit) return false;
        }
        return true;
    };
    Size length = 1;
    while (modulus_ % length != 0 || !repeats_after(length)) ++length;
    std::vector<double> w1;
    for (Size size = 0; size < length; ++size) {
        w1.push_back(static_cast<double>(limits_[state(size, 0)]));
    }
    return w1;
}

// Near an ability of 0 or 1, what fades may sink below rounding and only seem to vanish. What truly
// vanishes there also does so further in.
std::optional<double> LongRun::rate() const {
    const std::optional<double> found = rounded_rate();
    const Abilities inner{moderate(abilities_.p1), moderate(abilities_.p2)};
    const bool in_doubt = found == 0.0 && (inner.p1 != abilities_.p1 || inner.p2 != abilities_.p2);
    if (in_doubt && LongRun(pile_, inner).rounded_rate() != 0.0) return std::nullopt;
    return found;
}

std::optional<double> LongRun::rounded_rate() const {
    if (!rate_is_affordable(pile_)) return std::nullopt;
    std::vector<std::vector<double>> lasting;
    for (std::size_t i = 0; i < chain_->anchors().size(); ++i) {
        std::vector<Scalar> indicator(chain_->anchors().size());
        indicator[i] = 1;
        const std::vector<Scalar> chances = chain_->spread(indicator);
        std::vector<double>& window = lasting.emplace_back();
        for (Size size = pile_.base() - pile_.moves().largest(); size < pile_.base(); ++size) {
            window.push_back(static_cast<double>(chances[state(size, 0)]));
            window.push_back(static_cast<double>(chances[state(size, 1)]));
        }
    }
    return convergence_rate(pile_, abilities_, lasting);
}

// From the base on, each distance from the limit is a mean of those within a move's reach. So once
// a whole window is close, for both movers, all later sizes are.
std::optional<Size> LongRun::settled_from(double epsilon, Size bound) const {
    PileClimb climb(pile_.chances(), {&abilities_, 1});
    Size first_settled = 0;
    Size close_run = 0;
    while (close_run < pile_.moves().largest() || climb.size() < pile_.base()) {
        if (climb.size() == bound) return std::nullopt;
        climb.step();
        const Size size = climb.size();
        const auto is_close = [&](std::size_t mover) {
            return std::abs(climb.values(size, mover)[0] - limits_[state(size, mover)]) <= epsilon;
        };
        if (!is_close(0)) first_settled = size + 1;
        close_run = first_settled <= size && is_close(1) ? close_run + 1 : 0;
    }
    return first_settled;
}

std::optional<double> equation3(const Abilities& abilities) {
    const double first = abilities.p1 * (1 - abilities.p2);
    const double second = abilities.p2 * (1 - abilities.p1);
    if (first + second == 0) return std::nullopt;
    return first / (first + second);
}

}  // namespace nimsweep
