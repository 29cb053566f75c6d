// Which experiments `exact` solves forward from each start, and the error that this admits.
// The machine has no say, so that an experiment has the same values everywhere.
#pragma once

#include <cstdint>
#include <optional>

#include "nimsweep/grid.hpp"
#include "nimsweep/match.hpp"

namespace nimsweep {

// No value is further than this from the true chance.
constexpr double kForwardErrorBound = 1e-12;

// The most positions that are visited from one start.
constexpr std::uint64_t kForwardPositions = 100'000'000;

// Whether each player has one move for each form, so that a position leads to few others.
bool ranks_every_move(const Match& match);

// With more starts than this, the whole box of pile sizes is solved. Nothing if it is too large for
// any cluster.
std::optional<std::uint64_t> starts_for_whole_box(const Grid& grid);

bool goes_forward(const Match& match, const Grid& grid);

}  // namespace nimsweep
