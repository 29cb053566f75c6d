// Measures a job's speed on this machine, from short samples of its own work.
#pragma once

#include <optional>
#include <vector>

#include "study/experiment.hpp"
#include "sweep/job.hpp"

namespace nimsweep {

// The time that this thread has computed. Unlike the clock's, it leaves out other programs' work.
double processor_seconds();

struct Speed {
    double seconds_to_start;
    double seconds_per_cost;
};

// The speed of one core over these runs of items. It stops when the figure is steady, or after
// about `seconds`, and gives up if no sample ends in twice as long.
std::optional<Speed> measure_speed(const Experiment& experiment, const Job& job,
                                   const std::vector<Range>& items, double seconds);

}  // namespace nimsweep
