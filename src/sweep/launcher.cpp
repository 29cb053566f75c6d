#include "sweep/launcher.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <ctime>
#include <initializer_list>
#include <string_view>

#include "nimsweep/error.hpp"

namespace nimsweep {
namespace {

std::optional<long> first_number(std::initializer_list<const char*> names) {
    for (const char* name : names) {
        if (const auto number = environment_number(name)) return number;
    }
    return std::nullopt;
}

// This process's number under a launcher that speaks to MPI.
std::optional<long> launcher_rank() {
    return first_number({"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"});
}

}  // namespace

std::optional<long> environment_number(const char* name) {
    const char* value = std::getenv(name);
    if (value == nullptr) return std::nullopt;
    const std::string_view text = value;
    long number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{}) return std::nullopt;
    return number;
}

// Tasks of a plain srun are not counted here: each may be a script with work of its own.
bool is_first_process() {
    return launcher_rank().value_or(0) == 0;
}

void check_launch(std::optional<int> ranks) {
    const long started =
        first_number({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}).value_or(1);
    const bool alone = ranks ? *ranks == 1 : !launcher_rank();
    if (started > 1 && alone) {
        throw InputError(fmt::format(
            "this launch starts {} separate one-rank copies, not one run of {} ranks; use "
            "srun --mpi=pmix, or the mpirun of the MPI that nimsweep was built with",
            started, started));
    }
}

void tune_open_mpi() {
    const auto set_default = [](const char* name, const char* value) { ::setenv(name, value, 0); };
    // ROMIO where Open MPI has it. OMPIO's shared file pointers, which we never use, can hang on
    // a killed run's semaphore; all but one kind also abort on long paths or leave files behind.
    set_default("OMPI_MCA_io_ompio_priority", "1");
    set_default("OMPI_MCA_sharedfp", "sm");
    if (launcher_rank()) return;
    // A lone process needs no daemon and no network, and starts five times faster without them.
    set_default("OMPI_MCA_ess_singleton_isolated", "1");
    set_default("OMPI_MCA_pml", "ob1");
    set_default("OMPI_MCA_btl", "self");
    // Lone processes of Open MPI 4 share one temporary folder, which each removes as it ends, even
    // while another is starting there. Only OMPIO has a use for it.
    if (std::getenv("OMPI_MCA_io") == nullptr) {
        set_default("OMPI_MCA_orte_create_session_dirs", "0");
    }
    // Open MPI 4 aborts in the single task of a plain srun, unless it takes it for a lone process.
    ::unsetenv("SLURM_STEP_ID");
}

std::optional<double> seconds_left_in_job() {
    const std::optional<long> end = environment_number("SLURM_JOB_END_TIME");
    if (!end) return std::nullopt;
    const auto left = static_cast<double>(*end - std::time(nullptr));
    if (left <= 0) return std::nullopt;  // The job was given more time since it started.
    return left - std::min(60.0, left / 4);
}

}  // namespace nimsweep
