// The commands. Each returns its exit status, or throws: InputError for bad input.
#pragma once

#include <string_view>
#include <variant>

#include "cli/options/options.hpp"

namespace nimsweep {
class World;
}

namespace nimsweep::cli {

constexpr int kDone = 0;
constexpr int kFailed = 1;
constexpr int kBadInput = 2;
constexpr int kStopped = 75;  // Early, and resumable: EX_TEMPFAIL.

using RunAlone = int (*)(const Options&);  // Starts no MPI.
using RunOnAllRanks = int (*)(const World&, const Options&);

struct Command {
    std::string_view summary;  // For the list of commands.
    Syntax syntax;
    std::variant<RunAlone, RunOnAllRanks> run;
};

Command atlas_command();
Command exact_command();
Command export_command();
Command limit_command();
Command pattern_command();
Command play_command();
Command resume_command();
Command simulate_command();
Command solve_command();
Command status_command();

}  // namespace nimsweep::cli
