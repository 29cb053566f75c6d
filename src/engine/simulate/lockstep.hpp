// The lockstep kernel, for any game: all games of a block make their first move, then all their
// second, and so on. A turn draws the same random words whichever games are still going, so the
// plain form here and the byte lanes of lanes-inl.hpp give the same counts.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <stop_token>

#include "engine/simulate/stream.hpp"
#include "model/rules.hpp"

namespace nimsweep {

// How many uniform numbers one move can need under a policy: 0, 1 or 2.
int draws_per_turn(const Policy& policy);

// The random part of one turn of a block, drawn in the order of the members.
struct Dice {
    Word on_form;
    // For each draw, 16 bits for each game. Each group of 64 games that the block has takes two
    // words, one for its even games and one for its odd: a vector of bytes splits so at no cost.
    std::array<std::array<Word, 2 * kWordParts>, 2> words;
    std::uint64_t turn;

    static std::size_t words_for(const Block& block) { return 2 * divide_up(block.games, 64); }

    const std::uint8_t* bytes(int draw, std::size_t game) const {
        const Word& word = words[static_cast<std::size_t>(draw)][game / 64 * 2 + game % 2];
        return reinterpret_cast<const std::uint8_t*>(word.data()) + game % 64 / 2 * 2;
    }

    // A number below `count`, by Daniel Lemire's method of multiplying and rejecting.
    int uniform(const Block& block, std::size_t game, int draw, int count) const {
        std::uint16_t bits = 0;
        std::memcpy(&bits, bytes(draw, game), sizeof bits);
        const int product = bits * count;
        const int fraction = product & 0xFFFF;
        if (fraction < count && fraction < 0x10000 % count) {
            return redraw(block, turn, game, draw, count);
        }
        return product >> 16;
    }
};

// Returns the games that Player 1 won; after a stop, the number means nothing.
std::size_t play_lockstep_plain(const Rules& rules, const Block& block,
                                const std::stop_token& stop);

}  // namespace nimsweep
