// Prints the finished cells of a grid, one to a row.
#pragma once

#include <cstdint>
#include <span>

#include "cli/output/table.hpp"
#include "study/experiment.hpp"

namespace nimsweep::cli {

class CellTable {
public:
    CellTable(const Experiment& experiment, Format format);

    // Passes over the values that are NaN. Returns how many those were.
    std::uint64_t add(std::uint64_t first_cell, std::span<const double> values);
    void finish() { table_.finish(); }

private:
    const Experiment& experiment_;
    Table table_;
};

}  // namespace nimsweep::cli
