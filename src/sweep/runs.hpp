// Sets of cells or items, as runs that ascend and do not touch.
#pragma once

#include <cstdint>
#include <vector>

#include "study/cell.hpp"

namespace nimsweep {

inline std::uint64_t total_size(const std::vector<Range>& runs) {
    std::uint64_t total = 0;
    for (const Range run : runs) total += run.size();
    return total;
}

// Adds a run that begins and ends no earlier than the last.
inline void append(std::vector<Range>& runs, Range run) {
    if (runs.empty() || runs.back().end < run.begin) runs.push_back(run);
    runs.back().end = run.end;
}

// The items that hold any of the cells.
inline std::vector<Range> items_holding(const std::vector<Range>& cells, std::uint64_t per_item) {
    std::vector<Range> items;
    for (const Range run : cells)
        append(items, {run.begin / per_item, divide_up(run.end, per_item)});
    return items;
}

}  // namespace nimsweep
