// How many ranks should share one ability pair.
#pragma once

#include <optional>
#include <vector>

#include "study/experiment.hpp"

namespace nimsweep {

// The sizes of team, up to `ranks`, that can share a pair and have enough to do. 1 is always first.
std::vector<int> possible_teams(const Experiment& experiment, int ranks);

// The largest of them, however many ranks there are.
int largest_team(const Experiment& experiment);

// The smallest in which no rank needs more than these bytes, if there is one.
std::optional<int> smallest_team(const Experiment& experiment, int threads, double bytes);

// The ranks that have work, in teams of this size.
int busy_ranks(int team_size, int ranks, std::uint64_t pairs);

// Of the given sizes, the one with which these ranks finish the pairs soonest.
int fastest_team(const std::vector<int>& sizes, int ranks, std::uint64_t pairs);

}  // namespace nimsweep
