// A sum of subtraction games, compiled for the kernels of `simulate`. choose() is a cache of
// turn().
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <vector>

#include "play/policy.hpp"
#include "study/bounds.hpp"
#include "tables/nim_sum_judge.hpp"
#include "tables/pile.hpp"

namespace nimsweep {

class PileTables {
public:
    // Serves all positions up to `largest`, and beyond it where the piles have periods.
    PileTables(const Match& match, const Playbooks& playbooks, Position largest);

    const NimSumJudge& judge() const { return judge_; }
    const Playbook& playbook(Player mover) const { return playbooks_[mover]; }
    Convention convention() const { return convention_; }
    std::size_t piles() const { return piles_.size(); }
    const Pile& pile(std::size_t index) const { return *piles_[index]; }

    // These take the classes of the piles, which spares them a division for each look-up.
    bool has_losing_move(Position classes, NimSum sum) const;

    // The move of a player who has one. `uniform` is called as by draw_move().
    template <class Uniform>
    Move choose(Position classes, NimSum sum, Rule rule, Uniform&& uniform) const;

private:
    Subset pool_of(Position classes, NimSum sum, Pool pool, std::size_t i) const {
        const Pile& each = pile(i);
        if (pool == Pool::legal) return each.legal(classes[i]);
        const int change = sum.winning_change(each.sequence().class_value(classes[i]), convention_);
        return pool == Pool::winning ? each.winning(classes[i], change)
                                     : each.losing(classes[i], change);
    }

    Move extreme(Position classes, NimSum sum, Rule rule) const;

    NimSumJudge judge_;
    Playbooks playbooks_;
    Convention convention_;
    std::vector<std::shared_ptr<const Pile>> piles_;  // Piles with equal move sets share tables.
};

// The smallest or largest move of a pool. Branches here would be mispredicted,
// so each pile makes a bid, whose digits are its merit and its precedence, and the highest wins.
inline Move PileTables::extreme(Position classes, NimSum sum, Rule rule) const {
    const bool largest = rule.pick == Pick::largest;
    // Modulo this, a negated amount is positive, while the 0 of an empty pool stays the least.
    constexpr unsigned kModulus = std::bit_ceil(unsigned{kMaxMove} + 1);
    std::size_t best = 0;
    for (std::size_t i = 0; i < classes.size(); ++i) {
        const Subset pool = pool_of(classes, sum, rule.pool, i);
        const std::size_t merit =
            static_cast<unsigned>(largest ? pool.largest : -pool.smallest) % kModulus;
        best = std::max(best, merit * kMaxPiles + kMaxPiles - 1 - i);
    }
    const std::size_t merit = best / kMaxPiles;
    return {kMaxPiles - 1 - best % kMaxPiles, static_cast<int>(largest ? merit : kModulus - merit)};
}

template <class Uniform>
[[gnu::always_inline]] inline Move PileTables::choose(Position classes, NimSum sum, Rule rule,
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
            filled[static_cast<std::size_t>(uniform(static_cast<int>(count)))];
        const Size amount = 1 + uniform(pile(index).moves().largest());
        return {index, static_cast<int>(std::min(amount, classes[index]))};
    }
    // Every move is written down, but only a member of the pool is kept.
    std::array<std::uint16_t, kMaxPiles * kMaxMovesInSet> members;
    std::size_t count = 0;
    for (std::size_t i = 0; i < piles(); ++i) {
        MoveMask pool = pool_of(classes, sum, rule.pool, i).mask;
        for (std::size_t bit = 0; bit < pile(i).options(); ++bit, pool >>= 1) {
            members[count] = static_cast<std::uint16_t>(i * kMaxMovesInSet + bit);
            count += pool & 1;
        }
    }
    const std::size_t member = members[static_cast<std::size_t>(uniform(static_cast<int>(count)))];
    const std::size_t index = member / kMaxMovesInSet;
    return {index, pile(index).amount(static_cast<int>(member % kMaxMovesInSet))};
}

}  // namespace nimsweep
