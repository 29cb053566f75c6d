// How fast one pile approaches its limit.
//
// A window is the values of the last (largest move) sizes, by size and then by mover. One period of
// the recurrence maps a window linearly to the next. The rate comes from the largest eigenvalue of
// that map, once the directions that never fade are set aside.
#pragma once

#include <optional>
#include <vector>

#include "engine/limit/long_run.hpp"

namespace nimsweep {

// The map is a dense matrix, so large moves and long periods put the rate out of reach.
bool rate_is_affordable(const PeriodicPile& pile);

// `lasting` spans the windows, just below the pile's base, that the recurrence keeps for ever.
std::optional<double> convergence_rate(const PeriodicPile& pile, const Abilities& abilities,
                                       const std::vector<std::vector<double>>& lasting);

}  // namespace nimsweep
