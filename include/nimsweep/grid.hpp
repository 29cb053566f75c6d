// The abilities and starting positions that a sweep covers.
#pragma once

#include <cstdint>
#include <vector>

namespace nimsweep {

/// The product of the axes (p1, p2, n1, n2, ...). Its cells are numbered in row-major order, so the
/// last pile varies fastest.
class Grid {
public:
    /// Sorts each axis and drops repeats. Throws InputError for an empty axis, an ability outside
    /// 0 to 1, more than 10^6 abilities on an axis, or a pile size outside 0 to 10^7.
    Grid(std::vector<double> p1, std::vector<double> p2, std::vector<std::vector<int>> sizes);

    const std::vector<double>& p1() const { return p1_; }
    const std::vector<double>& p2() const { return p2_; }
    /// One axis for each pile.
    const std::vector<std::vector<int>>& sizes() const { return sizes_; }

    std::uint64_t pairs() const { return p1_.size() * p2_.size(); }
    std::uint64_t positions() const { return positions_; }
    std::uint64_t cells() const { return pairs() * positions_; }

private:
    std::vector<double> p1_;
    std::vector<double> p2_;
    std::vector<std::vector<int>> sizes_;
    std::uint64_t positions_ = 1;
};

}  // namespace nimsweep
