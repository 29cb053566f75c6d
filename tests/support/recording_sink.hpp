#pragma once

#include <atomic>
#include <functional>
#include <vector>

#include "engine/sink.hpp"
#include "nimsweep/grid.hpp"

namespace nimsweep::test {

class RecordingSink : public Sink {
public:
    explicit RecordingSink(const Grid& grid) : w1(grid.cells()), times_put(grid.cells()) {}

    void put(std::uint64_t first_cell, std::vector<double> values) override {
        for (const double value : values) {
            ++std::atomic_ref(times_put.at(first_cell));
            w1[first_cell++] = value;
        }
        after_put();
    }

    std::vector<double> w1;
    std::vector<int> times_put;
    std::function<void()> after_put = [] {};
};

}  // namespace nimsweep::test
