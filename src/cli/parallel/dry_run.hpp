// What a sweep would take, and what would stand in its way.
#pragma once

#include <string>

#include "cli/parallel/runner.hpp"
#include "cli/parallel/sweep_request.hpp"
#include "sweep/budget.hpp"
#include "sweep/estimate.hpp"

namespace nimsweep::cli {

// Changes no file. Collective.
void print_dry_run(const World& world, const Runner& runner, const SweepRequest& request,
                   const Budget& budget);

std::string core_hours_text(const Estimate& estimate, Format format);

}  // namespace nimsweep::cli
