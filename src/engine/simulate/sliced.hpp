// The bit-sliced kernel, for one pile.
//
// A game only ever moves down, so one pass over the sizes, from the start to zero, meets every move
// of every game. At each size it moves all the games that stand there, whoever's turn it is.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/simulate/stream.hpp"
#include "tables/pile_tables.hpp"

namespace nimsweep {

// With larger moves, too few games stand at each size for the pass to pay.
// This choice alters counts: see kStreamVersion.
constexpr int kLargestSlicedMove = 64;

inline bool is_sliced(const Game& game) {
    return game.piles().size() == 1 && game.piles()[0].largest() <= kLargestSlicedMove;
}

// The equally likely amounts in each form, with bit 0 for an amount of 1.
// An amount beyond the pile's size takes the whole pile.
struct SlicedTurn {
    std::uint64_t on_form = 0;
    std::uint64_t mistake = 0;
};

struct SlicedTable {
    explicit SlicedTable(const PileTables& rules);

    const Pile& pile;
    std::vector<SlicedTurn> turns;  // By class.
};

// The plain twin of sliced-inl.hpp. Returns the games that Player 1 won.
std::size_t play_sliced_plain(const SlicedTable& table, const Block& block);

}  // namespace nimsweep
