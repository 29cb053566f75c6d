// The one definition of who wins at the end.
#pragma once

#include <cstddef>

#include "nimsweep/match.hpp"

namespace nimsweep {

// 0 for Player 1, and 1 for Player 2.
using Player = std::size_t;

// Whether a player who has no legal move has won.
constexpr bool mover_wins_at_end(Convention convention) {
    return convention == Convention::misere;
}

// The winner of a game that leaves `stuck` with no legal move.
constexpr Player winner_at_end(Convention convention, Player stuck) {
    return mover_wins_at_end(convention) ? stuck : 1 - stuck;
}

// Player 1's chance of winning there.
constexpr double w1_at_end(Convention convention, Player stuck) {
    return winner_at_end(convention, stuck) == 0 ? 1 : 0;
}

}  // namespace nimsweep
