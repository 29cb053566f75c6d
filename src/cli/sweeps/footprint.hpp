// What a sweep will take, worked out before it takes any of it.
#pragma once

#include <optional>
#include <string>

#include "cli/table.hpp"
#include "model/experiment.hpp"
#include "sweep/world.hpp"

namespace nimsweep::cli {

class Footprint {
public:
    Footprint(const World& world, const Experiment& experiment, int threads,
              std::optional<std::string> output);

    // Why this rank's machine has too little memory, and what would help; nothing if it has enough.
    std::optional<std::string> memory_shortage() const;

    // What --dry-run prints.
    void print(Format format) const;

private:
    const Experiment& experiment_;
    std::optional<std::string> output_;
    double working_bytes_;  // Of one rank.
    double printed_bytes_;  // The results that this rank holds until it prints them.
    double busy_ranks_;     // On this rank's machine.
};

}  // namespace nimsweep::cli
