// What the environment tells of how this process was started. None of it needs MPI.
#pragma once

#include <optional>

namespace nimsweep {

// The value of an environment variable that holds a whole number.
std::optional<long> environment_number(const char* name);

// False in all but the first of the processes that a launcher started together.
bool is_first_process();

// Throws InputError if a launcher started several processes that cannot find each other. Each would
// be a one-rank run of its own. Before MPI starts, pass nothing; after, its number of ranks.
void check_launch(std::optional<int> ranks = std::nullopt);

// Sets the defaults that Open MPI reads when it starts. The user's own settings stand.
void tune_open_mpi();

// The seconds that this run may take if it is to stop before Slurm ends its job, where Slurm tells.
std::optional<double> seconds_left_in_job();

}  // namespace nimsweep
