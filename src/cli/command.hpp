// The commands. Each returns its exit status, or throws: InputError for bad input.
#pragma once

#include "cli/options/options.hpp"
#include "cli/output/console.hpp"

namespace nimsweep::cli {

constexpr int kDone = 0;
constexpr int kFailed = 1;
constexpr int kBadInput = 2;
constexpr int kStopped = 75;  // Early, and resumable: EX_TEMPFAIL.

// What a command does in place of its work, if its options hold a help text.
inline int show_help(const Options& options) {
    print(options.help().value_or(""));
    return kDone;
}

// Every rank of a launcher runs these.
int run_simulate(const Arguments& arguments);
int run_exact(const Arguments& arguments);
int run_atlas(const Arguments& arguments);

// These start no MPI.
int run_export(const Arguments& arguments);
int run_status(const Arguments& arguments);
int run_limit(const Arguments& arguments);
int run_solve(const Arguments& arguments);
int run_pattern(const Arguments& arguments);
int run_play(const Arguments& arguments);

}  // namespace nimsweep::cli
