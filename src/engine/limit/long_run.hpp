// The limit of one pile as it grows.
//
// Above the pre-period, a game is a Markov chain on (size modulo the period, mover). It ends up in
// a closed class, and then leaves the periodic sizes with a distribution that no longer depends on
// where it began. The limit is the mean of the exact values where it lands. docs/exact.md has more.
#pragma once

#include <optional>
#include <vector>

#include "engine/exact/one_pile.hpp"
#include "engine/limit/chain.hpp"

namespace nimsweep {

// A lone pile whose outcomes have a known period.
class PeriodicPile {
public:
    // Throws InputError if the game has more piles, or a period that is too long.
    explicit PeriodicPile(const Match& match);

    const PileChances& chances() const { return chances_; }
    const MoveSet& moves() const { return chances_.moves(); }
    Size period() const { return period_; }
    // From this size on, the chances of the moves repeat with the period.
    Size base() const { return chances_.sequence().first_repeating(); }

    // Refuses the pile, because its chain is too large at `length` sizes.
    [[noreturn]] void refuse(Size length) const;

private:
    PileChances chances_;
    Size period_ = 0;
};

class LongRun {
public:
    // Throws InputError if the chain is too large. The pile must outlive the result.
    LongRun(const PeriodicPile& pile, const Abilities& abilities);

    // The limits of w1 by residue of n, over the shortest cycle.
    std::vector<double> cycle() const;

    // As Limit::rate.
    std::optional<double> rate() const;

    // The least n from which w1 stays within `epsilon` of its limit; nothing if that cannot be
    // shown from the sizes up to `bound`.
    std::optional<Size> settled_from(double epsilon, Size bound) const;

private:
    std::size_t state(Size size, std::size_t mover) const {
        return 2 * static_cast<std::size_t>(size % modulus_) + mover;
    }

    template <class Visit>
    void for_each_move(std::size_t from, const Visit& visit) const;
    void check_size() const;
    std::optional<double> rounded_rate() const;
    ReducedChain reduce_chain(const PileClimb& landing) const;
    Size class_period(std::size_t anchor) const;

    const PeriodicPile& pile_;
    Abilities abilities_;
    Size modulus_;  // A multiple of the period, along whose residues w1 converges.
    std::optional<ReducedChain> chain_;
    std::vector<Scalar> limits_;  // By state.
};

// The paper's estimate of the limit; nothing where it divides by zero.
std::optional<double> equation3(const Abilities& abilities);

}  // namespace nimsweep
