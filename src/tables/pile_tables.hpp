// A game's policy applied to positions: as one sampled move, or as the chance of each move.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <vector>

#include "games/position.hpp"
#include "nimsweep/game.hpp"
#include "play/policy.hpp"
#include "study/bounds.hpp"
#include "tables/pile.hpp"

namespace nimsweep {

// A subset of the moves of each pile. Entries past the last pile are not set.
using MoveMasks = std::array<MoveMask, kMaxPiles>;

// What the mover sees in a position.
struct Survey {
    MoveMasks legal;
    MoveMasks winning;
    bool can_move;
    Standing standing;
};

// A move, and its probability in each form.
struct Chance {
    Move move;
    double on_form = 0;
    double mistake = 0;

    double at(double ability) const { return ability * on_form + (1 - ability) * mistake; }
};

class PileTables {
public:
    // Serves all positions up to `largest`, and beyond it where the piles have periods.
    // ValueKind::outcomes suits only a game of one pile.
    PileTables(const Game& game, Position largest, ValueKind kind = ValueKind::grundy);

    const Policy& policy() const { return policy_; }
    std::size_t piles() const { return piles_.size(); }
    const Pile& pile(std::size_t index) const { return *piles_[index]; }

    // Equation 2 of the paper: zero exactly where the mover loses under perfect play.
    int nim_sum(Position position) const {
        int sum = 0;
        for (std::size_t i = 0; i < piles(); ++i) sum ^= pile(i).sequence().value(position[i]);
        return sum;
    }

    Survey survey(Position position) const;

    // The same, for a caller that has the piles' classes and their nim-sum at hand.
    Survey survey(Position classes, int sum) const;

    // The move of a player who has one. `uniform(draw, count)` supplies a number below `count`;
    // `draw` is 0 for a turn's first such number and 1 for its second.
    template <class Uniform>
    Move choose(Position position, Form form, Uniform&& uniform) const;

    // The same, for a caller that has the piles' classes, their nim-sum and the rule at hand.
    template <class Uniform>
    Move choose(Position classes, int sum, Rule rule, Uniform&& uniform) const;

    // Replaces `chances` by every move that may be made, by pile and then by falling amount.
    void list_chances(Position position, std::vector<Chance>& chances) const;

    // The most entries that list_chances() can give.
    std::size_t most_chances() const;

    // The moves of a subset, by pile and then by rising amount.
    std::vector<Move> list_moves(const MoveMasks& masks) const;

private:
    using Classes = std::array<Size, kMaxPiles>;
    Classes classes_of(Position position) const;

    MoveMask pool_of(Position classes, int sum, Pool pool, std::size_t i) const {
        if (pool == Pool::legal) return pile(i).legal(classes[i]).mask;
        const MoveMask winning = pile(i).winning(classes[i], sum).mask;
        return pool == Pool::winning ? winning : pile(i).legal(classes[i]).mask & ~winning;
    }

    Move extreme(Position classes, int sum, Rule rule) const;
    int narrow(Position classes, int sum, Rule rule, MoveMasks& candidates) const;

    Policy policy_;
    std::vector<std::shared_ptr<const Pile>> piles_;  // Piles with equal move sets share tables.
};

// The smallest or largest of the legal or the winning moves. Branches here would be mispredicted,
// so each pile makes a bid, whose digits are its merit and its precedence, and the highest wins.
inline Move PileTables::extreme(Position classes, int sum, Rule rule) const {
    const bool largest = rule.pick == Pick::largest;
    // Modulo this, a negated amount is positive, while the 0 of an empty pool stays the least.
    constexpr unsigned kModulus = std::bit_ceil(unsigned{kMaxMove} + 1);
    std::size_t best = 0;
    for (std::size_t i = 0; i < classes.size(); ++i) {
        const Subset pool =
            rule.pool == Pool::legal ? pile(i).legal(classes[i]) : pile(i).winning(classes[i], sum);
        const std::size_t merit =
            static_cast<unsigned>(largest ? pool.largest : -pool.smallest) % kModulus;
        best = std::max(best, merit * kMaxPiles + kMaxPiles - 1 - i);
    }
    const std::size_t merit = best / kMaxPiles;
    return {kMaxPiles - 1 - best % kMaxPiles, static_cast<int>(largest ? merit : kModulus - merit)};
}

template <class Uniform>
Move PileTables::choose(Position position, Form form, Uniform&& uniform) const {
    const Classes classes = classes_of(position);
    const Position by_class(classes.data(), piles());
    const int sum = nim_sum(by_class);
    return choose(by_class, sum, rule_for(policy_, form, survey(by_class, sum).standing), uniform);
}

template <class Uniform>
[[gnu::always_inline]] inline Move PileTables::choose(Position classes, int sum, Rule rule,
                                                      Uniform&& uniform) const {
    if (rule.pick != Pick::random) return extreme(classes, sum, rule);
    if (rule.pool == Pool::any_amount) {
        std::array<std::uint8_t, kMaxPiles> filled{};
        std::size_t count = 0;
        for (std::size_t i = 0; i < piles(); ++i) {
            filled[count] = static_cast<std::uint8_t>(i);
            count += classes[i] > 0 ? 1U : 0U;
        }
        const std::size_t index =
            filled[static_cast<std::size_t>(uniform(0, static_cast<int>(count)))];
        const Size amount = 1 + uniform(1, pile(index).moves().largest());
        return {index, static_cast<int>(std::min(amount, classes[index]))};
    }
    // Every move is written down, but only a member of the pool is kept.
    std::array<std::uint16_t, kMaxPiles * kMaxMovesInSet> members;
    std::size_t count = 0;
    for (std::size_t i = 0; i < piles(); ++i) {
        MoveMask pool = pool_of(classes, sum, rule.pool, i);
        for (std::size_t bit = 0; bit < pile(i).options(); ++bit, pool >>= 1) {
            members[count] = static_cast<std::uint16_t>(i * kMaxMovesInSet + bit);
            count += pool & 1;
        }
    }
    const std::size_t member =
        members[static_cast<std::size_t>(uniform(0, static_cast<int>(count)))];
    const std::size_t index = member / kMaxMovesInSet;
    return {index, pile(index).amount(static_cast<int>(member % kMaxMovesInSet))};
}

}  // namespace nimsweep
