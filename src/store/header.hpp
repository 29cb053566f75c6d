#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <vector>

#include "study/experiment.hpp"

namespace nimsweep {

// The version that this program writes. It reads this one and all before it.
constexpr std::uint64_t kFormatVersion = 1;

// All that a result file holds besides its cells.
struct Header {
    Experiment experiment;
    std::uint64_t format_version;
    std::string nimsweep_version;
    std::string command;
};

// An axis in brief, as in "1 to 300 (300 values)".
template <class Value>
std::string axis_text(const std::vector<Value>& axis) {
    if (axis.size() == 1) return fmt::format("{}", axis[0]);
    return fmt::format("{} to {} ({} values)", axis.front(), axis.back(), axis.size());
}

// Throws InputError, naming the first difference, unless a run of `wanted` may finish the file.
void check_same_experiment(const Header& stored, const Experiment& wanted);

}  // namespace nimsweep
