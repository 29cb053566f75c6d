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

inline Survey Rules::survey(Position position) const {
    Survey seen;
    const int sum = nim_sum(position);
    MoveMask any_legal = 0;
    MoveMask any_losing = 0;
    for (std::size_t i = 0; i < piles(); ++i) {
        seen.legal[i] = pile(i).legal(position[i]);
        seen.winning[i] =
            pile(i).reaching(position[i], sum ^ pile(i).sequence().value(position[i]));
        any_legal |= seen.legal[i];
        any_losing |= seen.legal[i] & ~seen.winning[i];
    }
    seen.can_move = any_legal != 0;
    seen.standing = any_losing != 0 ? Standing::won : Standing::secure;
    if (sum == 0) seen.standing = Standing::lost;
    return seen;
}

// The smallest or largest move of the rule's pool.
inline Rules::PileAndBit Rules::extreme(const Survey& seen, Rule rule) const {
    const bool largest = rule.pick == Pick::largest;
    PileAndBit best{0, 0};
    int best_merit = -kMaxMove - 1;
    for (std::size_t i = 0; i < piles(); ++i) {
        const MoveMask pool = pool_of(seen, rule.pool, i);
        if (pool == 0) continue;
        const int bit = largest ? 63 - std::countl_zero(pool) : std::countr_zero(pool);
        const int merit = largest ? pile(i).amount(bit) : -pile(i).amount(bit);
        if (merit > best_merit) best = {i, bit};
        best_merit = std::max(best_merit, merit);
    }
    return best;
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
    MoveMasks candidates;
    int skip = uniform(0, narrow(seen, rule, candidates));
    std::size_t index = 0;
    for (; skip >= std::popcount(candidates[index]); ++index) {
        skip -= std::popcount(candidates[index]);
    }
    for (; skip > 0; --skip) candidates[index] &= candidates[index] - 1;
    return {index, pile(index).amount(std::countr_zero(candidates[index]))};
}

}  // namespace nimsweep
