#pragma once

namespace nimsweep {

// The bytes that this machine can give: its free memory, or less under the limit of a control
// group, which is how Slurm and containers confine a job.
double available_memory();

}  // namespace nimsweep
