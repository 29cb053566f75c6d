// The frame of a command that runs under MPI.
#pragma once

#include <functional>

#include "cli/options/options.hpp"
#include "sweep/world.hpp"

namespace nimsweep::cli {

// Starts MPI, reads the options, and runs `command` on every rank. Returns the exit status, which
// is the same on all ranks. A SharedFailure is reported once; any other exception ends all ranks.
int on_all_ranks(const Syntax& syntax, const Arguments& arguments,
                 const std::function<int(const World&, const Options&)>& command);

// Runs a step on rank 0 alone, and shares any failure. Collective.
void on_first_rank(const World& world, const std::function<void()>& step);

}  // namespace nimsweep::cli
