// The engines, run in this process with their results in memory. They need no MPI.
// Each throws InputError for a request that it cannot honour.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "nimsweep/error.hpp"
#include "nimsweep/game.hpp"
#include "nimsweep/grid.hpp"

namespace nimsweep {

/// Plays `games` games in each cell and returns how many Player 1 won. The counts are those of
/// `nimsweep simulate`, whatever the number of threads.
std::vector<std::uint64_t> simulate(const Game& game, const Grid& grid, std::uint64_t games,
                                    std::uint64_t seed = 1, int threads = 1);

/// Player 1's chance of winning in each cell.
std::vector<double> exact(const Game& game, const Grid& grid, int threads = 1);

/// What Player 1's chance of winning tends to as a single pile grows.
struct Limit {
    /// The limit along the sizes n is `w1[n % w1.size()]`. No shorter cycle describes it.
    std::vector<double> w1;
    /// In the long run, each further stick multiplies the distance from the limit by at most this.
    /// Empty where the move set is too large for it to be computed.
    std::optional<double> rate;
};

/// The limit for a game of one pile.
Limit limit(const Game& game, double p1, double p2);

}  // namespace nimsweep
