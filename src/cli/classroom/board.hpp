#pragma once

#include <functional>
#include <span>
#include <string>

#include "games/position.hpp"

namespace nimsweep::cli {

// Prints an entry for each position of two piles: the first runs down, and the second across.
// A board too wide for a terminal continues below.
void print_board(std::span<const Size> rows, std::span<const Size> columns,
                 const std::function<std::string(Position)>& entry);

}  // namespace nimsweep::cli
