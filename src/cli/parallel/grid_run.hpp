// What `simulate` and `exact` share: all but the engine.
#pragma once

#include <optional>
#include <vector>

#include "cli/options/options.hpp"
#include "study/experiment.hpp"
#include "sweep/world.hpp"

namespace nimsweep::cli {

// The game, the grid, then `engine_options`, then those of the run and its output.
std::vector<Option> sweep_options(const std::vector<Option>& engine_options);

// Runs `exact` if there is no sampling. Collective.
int run_sweep(const World& world, const Options& options, const std::optional<Sampling>& sampling);

}  // namespace nimsweep::cli
