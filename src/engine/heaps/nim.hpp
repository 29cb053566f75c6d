// Nim with no tables: a pile's Grundy value is its size, so its one winning move is a formula.
// All games of a block make their first move, then all their second, and so on.
#pragma once

#include <array>
#include <cstdint>
#include <stop_token>

#include "engine/heaps/dice.hpp"
#include "play/policy.hpp"

namespace nimsweep {

struct NimRules {
    Playbooks playbooks;
    Convention convention;
};

// The piles of a block's games. Games past the block's last have empty piles, and so never move.
class NimGames {
public:
    NimGames(const NimRules& rules, const Block& block);

    std::size_t count() const { return count_; }
    std::size_t piles() const { return piles_; }
    std::int32_t* sizes(std::size_t pile) { return sizes_[pile].data(); }  // By game.

    // Makes one game's move, under any rule: a cache of turn(). False if the game is over.
    bool move(std::size_t game, const Playbook& playbook, Form form, HeapDice& dice);

    // The same, sooner, where the game is going and its rule is a random legal move.
    void move_at_random(std::size_t game, HeapDice& dice) {
        std::int32_t legal = 0;
        for (std::size_t pile = 0; pile < piles_; ++pile) legal += sizes_[pile][game];
        auto member = static_cast<std::int32_t>(dice.below(static_cast<std::uint32_t>(legal)));
        for (std::size_t pile = 0; pile < piles_; ++pile) {
            const std::int32_t size = sizes_[pile][game];
            // One comparison for 0 <= member < size, and a product in place of a branch.
            const bool here = static_cast<std::uint32_t>(member) < static_cast<std::uint32_t>(size);
            sizes_[pile][game] = size - static_cast<std::int32_t>(here) * (member + 1);
            member -= size;
        }
    }

private:
    alignas(64) std::array<std::array<std::int32_t, kBlockGames>, kMaxPiles> sizes_;
    std::size_t count_;
    std::size_t piles_;
    Convention convention_;
};

// The plain twin of nim-inl.hpp. Returns the games that left Player 2 with no move; after a stop,
// the number means nothing.
std::size_t play_nim_plain(const NimRules& rules, const Block& block, const std::stop_token& stop);

}  // namespace nimsweep
