#include "sweep/budget.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/graph/size.hpp"
#include "engine/memory.hpp"
#include "notation/english.hpp"
#include "sweep/grid_jobs.hpp"

namespace nimsweep {

Budget::Budget(const World& world, const Experiment& experiment, int threads, bool prints)
    : experiment_(experiment),
      threads_(threads),
      working_bytes_(working_bytes(experiment, threads)),
      printed_bytes_(prints && world.is_first()
                         ? static_cast<double>(experiment.grid.cells()) * sizeof(double)
                         : 0),
      busy_ranks_(world.ranks_on_node()) {
    if (!experiment.sampling) {
        busy_ranks_ = std::min(busy_ranks_, static_cast<double>(experiment.grid.pairs()));
    }
}

std::optional<std::string> Budget::memory_shortage() const {
    if (auto refusal = graph_refusal(experiment_.match, experiment_.grid,
                                     experiment_.sampling ? Engine::simulate : Engine::exact,
                                     threads_, available_memory())) {
        return refusal;
    }
    const double available = machine_memory();
    if (const double own = available_memory(); own < rank_bytes() && rank_bytes() <= available) {
        return fmt::format(
            "this sweep needs {} of memory, and ulimit leaves it {}; raise ulimit -v and ulimit -d",
            bytes_text(rank_bytes()), bytes_text(own));
    }
    const double needed = busy_ranks_ * working_bytes_ + printed_bytes_;
    if (needed <= available) return std::nullopt;
    const char* cure = "use fewer ranks on each machine, with more threads";
    if (busy_ranks_ * working_bytes_ <= available) {
        cure =
            "the results are held until they are printed, so write them to a file with -o, or "
            "thin --n with a step, as in 10:100:10";
    } else if (!experiment_.sampling && working_bytes_ > available) {
        cure =
            "the recurrence visits every position below the largest, however thin the grid, so "
            "lower the largest --n, use fewer piles, or use nimsweep simulate";
    }
    return fmt::format("this sweep needs {} of memory, and {} is available; {}", bytes_text(needed),
                       bytes_text(available), cure);
}

}  // namespace nimsweep
