// The kernels of the games that are not subtraction games, and the choice among them.
#pragma once

#include <memory>
#include <stop_token>
#include <string>

#include "engine/simulate/stream.hpp"
#include "engine/simulate/targets.hpp"

namespace nimsweep {

class GameKernel {
public:
    virtual ~GameKernel() = default;

    virtual std::string name() const = 0;

    // Returns the games that left Player 2 with no move; after a stop, the number means nothing.
    // Several threads may call it at once.
    virtual std::size_t play(const Block& block, const std::stop_token& stop) const = 0;
};

// Kernels draw differently, so the match alone decides which one plays: a cell's count is then the
// same in every grid.
std::unique_ptr<GameKernel> make_game_kernel(const Match& match, const Grid& grid,
                                             const Target& target);

// An upper bound on the memory that it takes, known before it is made.
double game_kernel_bytes(const Match& match, const Grid& grid);

}  // namespace nimsweep
