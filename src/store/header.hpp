#pragma once

#include <cstdint>
#include <string>

#include "study/experiment.hpp"

namespace nimsweep {

// The latest version. This program reads them all, and writes the first that holds the experiment.
constexpr std::uint64_t kFormatVersion = 2;

// All that a result file holds besides its cells.
struct Header {
    Experiment experiment;
    std::uint64_t format_version;
    std::string nimsweep_version;
    std::string command;
};

// Throws InputError, naming the first difference, unless a run of `wanted` may finish the file.
void check_same_experiment(const Header& stored, const Experiment& wanted);

// The same, unless a run of `wanted` may take over the file's games: its grid may be another, and
// its games fewer.
void check_can_take_over(const Header& stored, const Experiment& wanted);

}  // namespace nimsweep
