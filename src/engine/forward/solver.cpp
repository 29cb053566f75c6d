#include "engine/forward/solver.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/tasks.hpp"
#include "nimsweep/error.hpp"
#include "notation/english.hpp"

namespace nimsweep {

ForwardSolver::ForwardSolver(const Match& match, const Grid& grid, const DescentLimits& limits)
    : match_(match), grid_(grid), limits_(limits), steps_(match, far_corner(grid)) {}

double ForwardSolver::bytes_needed(const Grid& grid, int threads) {
    const std::vector<Size> largest = far_corner(grid);
    const auto descents = std::min(grid.cells(), static_cast<std::uint64_t>(threads));
    return Steps::bytes_needed(largest) + static_cast<double>(descents) * descent_bytes(largest);
}

std::string ForwardSolver::method() const {
    return fmt::format("a forward pass from each start, to within {:g}", kForwardErrorBound);
}

std::uint64_t ForwardSolver::pairs_to_fill(int threads) const {
    return divide_up(static_cast<std::uint64_t>(threads), grid_.positions());
}

double ForwardSolver::cost_per_pair() const {
    return 3e8 * static_cast<double>(grid_.positions());
}

void ForwardSolver::solve(Range pairs, int threads, Sink& sink, const std::stop_token& stop) const {
    solve_cells({pairs.begin * grid_.positions(), pairs.end * grid_.positions()}, threads, sink,
                stop);
}

// The largest starts go first, since a refusal should come soon.
void ForwardSolver::solve_cells(Range cells, int threads, Sink& sink,
                                const std::stop_token& stop) const {
    const auto advance = [&](double share) {
        sink.advance(share / static_cast<double>(cells.size()));
    };
    share_tasks(cells.size(), threads, stop, [&](Tasks& tasks) {
        while (const auto task = tasks.next()) {
            const std::uint64_t index = cells.end - 1 - *task;
            const Cell cell = cell_at(grid_, index);
            const auto descent = descend(match_, steps_, cell, limits_, tasks.stop(), advance);
            if (tasks.stop().stop_requested()) return;
            if (!descent) throw InputError(refusal(cell));
            sink.put(index, {descent->w1});
        }
    });
}

std::string ForwardSolver::refusal(const Cell& cell) const {
    std::string text = fmt::format(
        "from the piles {} at abilities {} and {}, games spread over too many positions for an "
        "answer to within {:g}; use simulate",
        fmt::join(cell.position(), " "), cell.abilities.p1, cell.abilities.p2, kForwardErrorBound);
    const std::optional<std::uint64_t> starts = starts_for_whole_box(grid_);
    if (!starts) return text;
    return text + fmt::format(", or ask for more than {} to have the whole box solved",
                              counted(*starts, "starting position"));
}

}  // namespace nimsweep
