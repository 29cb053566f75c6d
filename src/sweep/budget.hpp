// What a sweep will take, worked out before it takes any of it.
#pragma once

#include <optional>
#include <string>

#include "study/experiment.hpp"
#include "sweep/world.hpp"

namespace nimsweep {

class Budget {
public:
    Budget(const World& world, const Experiment& experiment, int threads, bool prints);

    // Why this rank's machine has too little memory, and what would help; nothing if it has enough.
    std::optional<std::string> memory_shortage() const;

    // The memory that this rank takes.
    double rank_bytes() const { return working_bytes_ + printed_bytes_; }

private:
    const Experiment& experiment_;
    int threads_;
    double working_bytes_;  // Of one rank.
    double printed_bytes_;  // The results that this rank holds until it prints them.
    double busy_ranks_;     // On this rank's machine.
};

}  // namespace nimsweep
