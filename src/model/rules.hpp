// A game's policy applied to positions: as one sampled move, or as the chance of each move.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <vector>

#include "model/bounds.hpp"
#include "model/pile.hpp"
#include "model/policy.hpp"
#include "model/position.hpp"
#include "nimsweep/game.hpp"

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

class Rules {
public:
    // Serves all positions up to `largest`, and beyond it where the piles have periods.
    // Values::outcomes suits only a game of one pile.
    Rules(const Game& game, Position largest, Values kind = Values::grundy);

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
    Move choose(Position position, const Survey& seen, Form form, Uniform&& uniform) const;

    // Replaces `chances` by every move that may be made, by pile and then by falling amount.
    void list_chances(Position position, std::vector<Chance>& chances) const;

    // The most entries that list_chances() can give.
    std::size_t most_chances() const;

    // The moves of a subset, by pile and then by rising amount.
    std::vector<Move> list_moves(const MoveMasks& masks) const;

private:
    static MoveMask pool_of(const Survey& seen, Pool pool, std::size_t index) {
        if (pool == Pool::winning) return seen.winning[index];
        return pool == Pool::losing ? seen.legal[index] & ~seen.winning[index] : seen.legal[index];
    }

    struct PileAndBit {
        std::size_t pile;
        int bit;
    };
    PileAndBit extreme(const Survey& seen, Rule rule) const;
    int narrow(const Survey& seen, Rule rule, MoveMasks& candidates) const;

    Policy policy_;
    std::vector<std::shared_ptr<const Pile>> piles_;  // Piles with equal move sets share tables.
};

inline Survey Rules::survey(Position classes, int sum) const {
    Survey seen;
    MoveMask any_legal = 0;
    MoveMask any_losing = 0;
    for (std::size_t i = 0; i < classes.size(); ++i) {
        const Pile& each = pile(i);
        seen.legal[i] = each.legal(classes[i]);
        seen.winning[i] = each.reaching(classes[i], sum ^ each.sequence().class_value(classes[i]));
        any_legal |= seen.legal[i];
        any_losing |= seen.legal[i] & ~seen.winning[i];
    }
    seen.can_move = any_legal != 0;
    seen.standing = any_losing != 0 ? Standing::won : Standing::secure;
    if (sum == 0) seen.standing = Standing::lost;
    return seen;
}

// The smallest or largest move of the rule's pool. Branches here would be mispredicted, so each
// pile makes a bid, whose digits are its merit, its precedence and its move, and the highest wins.
inline Rules::PileAndBit Rules::extreme(const Survey& seen, Rule rule) const {
    const bool largest = rule.pick == Pick::largest;
    std::size_t best = 0;
    for (std::size_t i = 0; i < piles(); ++i) {
        const MoveMask pool = pool_of(seen, rule.pool, i);
        const MoveMask some = pool | MoveMask{pool == 0};
        const int bit = largest ? 63 - std::countl_zero(some) : std::countr_zero(some);
        const auto merit = static_cast<std::size_t>(largest ? pile(i).amount(bit)
                                                            : kMaxMove + 1 - pile(i).amount(bit));
        const std::size_t bid = (merit * kMaxPiles + kMaxPiles - 1 - i) * kMaxMovesInSet +
                                static_cast<std::size_t>(bit);
        best = std::max(best, bid * std::size_t{pool != 0});
    }
    return {kMaxPiles - 1 - best / kMaxMovesInSet % kMaxPiles,
            static_cast<int>(best % kMaxMovesInSet)};
}

template <class Uniform>
Move Rules::choose(Position position, const Survey& seen, Form form, Uniform&& uniform) const {
    const Rule rule = rule_for(policy_, form, seen.standing);
    if (rule.pick != Pick::random) {
        const auto [index, bit] = extreme(seen, rule);
        return {index, pile(index).amount(bit)};
    }
    if (rule.pool == Pool::any_amount) {
        std::array<std::uint8_t, kMaxPiles> filled{};
        std::size_t count = 0;
        for (std::size_t i = 0; i < piles(); ++i) {
            filled[count] = static_cast<std::uint8_t>(i);
            count += position[i] > 0 ? 1U : 0U;
        }
        const std::size_t index =
            filled[static_cast<std::size_t>(uniform(0, static_cast<int>(count)))];
        const Size amount = 1 + uniform(1, pile(index).moves().largest());
        return {index, static_cast<int>(std::min(amount, position[index]))};
    }
    // Every move is written down, but only a member of the pool is kept.
    std::array<std::uint16_t, kMaxPiles * kMaxMovesInSet> members;
    std::size_t count = 0;
    for (std::size_t i = 0; i < piles(); ++i) {
        MoveMask pool = pool_of(seen, rule.pool, i);
        for (std::size_t bit = 0; bit < pile(i).moves().amounts().size(); ++bit, pool >>= 1) {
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
