// What `simulate` and `exact` share: all but the engine.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "cli/options/options.hpp"
#include "study/experiment.hpp"

namespace nimsweep::cli {

// The game, the grid, then `engine_options`, then those of the run and its output.
std::vector<Option> sweep_options(const std::vector<Option>& engine_options);

using SamplingReader = std::function<std::optional<Sampling>(const Options&)>;

int run_sweep(const Syntax& syntax, const Arguments& arguments,
              const SamplingReader& read_sampling);

}  // namespace nimsweep::cli
