#include "cli/sweeps/footprint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/text.hpp"
#include "store/result_file.hpp"
#include "sweep/grid_jobs.hpp"
#include "sweep/memory.hpp"

namespace nimsweep::cli {

Footprint::Footprint(const World& world, const Experiment& experiment, int threads,
                     std::optional<std::string> output)
    : experiment_(experiment),
      output_(std::move(output)),
      working_bytes_(working_bytes(experiment, threads)),
      printed_bytes_(!output_ && world.is_first()
                         ? static_cast<double>(experiment.grid.cells()) * sizeof(double)
                         : 0),
      busy_ranks_(world.ranks_on_node()) {
    if (!experiment.sampling) {
        busy_ranks_ = std::min(busy_ranks_, static_cast<double>(experiment.grid.pairs()));
    }
}

std::optional<std::string> Footprint::memory_shortage() const {
    const double available = available_memory();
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

void Footprint::print(Format format) const {
    const bool readable = format == Format::table;
    const auto size = [readable](double bytes) {
        return readable ? bytes_text(bytes) : fmt::format("{:.0f}", bytes);
    };
    const Grid& grid = experiment_.grid;
    std::optional<double> games;
    if (const auto& sampling = experiment_.sampling) {
        games = static_cast<double>(grid.cells()) * static_cast<double>(sampling->games);
    }
    Table table(format, {{"key", 6}, {"value"}});
    table.add("cells").add(grid.cells()).end_row();
    table.add("games").add(games).end_row();
    table.add("memory").add(size(working_bytes_ + printed_bytes_)).end_row();
    table.add("file").add(size(file_bytes(grid))).end_row();
    table.add("output").add(output_.value_or("")).end_row();
    table.finish();
}

}  // namespace nimsweep::cli
