// Sums of subtraction games: a move takes one of a pile's own amounts from that pile.
#pragma once

#include <memory>
#include <vector>

#include "games/ruleset.hpp"

namespace nimsweep {

// Throws InputError unless there are 1 to 16 piles.
std::shared_ptr<const Ruleset> subtraction_game(std::vector<MoveSet> piles);

}  // namespace nimsweep
