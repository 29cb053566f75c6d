// Cuts what is left of a job into work units, from the front.
#pragma once

#include <vector>

#include "store/head_start.hpp"
#include "sweep/job.hpp"

namespace nimsweep {

class Cutter {
public:
    // `todo` holds runs of items, in ascending order. Each head start is that of one of them, and
    // leaves it a part to do.
    Cutter(const Job& job, std::vector<Range> todo, HeadStarts head_starts = {});

    bool is_empty() const { return run_ == todo_.size(); }
    double cost_left() const { return cost_left_; }

    // The next unit: as much as the budget pays for, but `least_parts` if the run has that many.
    // An item that costs more than the budget is cut into its parts.
    WorkUnit cut(double budget, std::uint64_t least_parts);

private:
    WorkUnit cut_items(double budget, std::uint64_t least_parts) const;
    WorkUnit cut_parts(double budget, std::uint64_t least_parts) const;

    const Job& job_;
    std::vector<Range> todo_;
    HeadStarts head_starts_;
    std::size_t run_ = 0;
    std::uint64_t next_part_ = 0;  // Of the first item left.
    double cost_left_ = 0;
};

}  // namespace nimsweep
