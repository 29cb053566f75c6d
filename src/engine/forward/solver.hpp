// Computes each cell of a grid on its own, forward from its start (descent.hpp).
#pragma once

#include "engine/forward/descent.hpp"
#include "engine/solver.hpp"

namespace nimsweep {

class ForwardSolver final : public Solver {
public:
    // The grid must outlive the solver.
    ForwardSolver(const Match& match, const Grid& grid, const DescentLimits& limits = {});

    static double bytes_needed(const Grid& grid, int threads);

    std::string method() const override;
    std::uint64_t pairs_to_fill(int threads) const override;
    double cost_per_pair() const override;

    // These throw InputError at the first cell that cannot be had within the limits.
    void solve(Range pairs, int threads, Sink& sink, const std::stop_token& stop) const override;
    void solve_cells(Range cells, int threads, Sink& sink, const std::stop_token& stop) const;

private:
    std::string refusal(const Cell& cell) const;

    Match match_;
    const Grid& grid_;
    DescentLimits limits_;
    Steps steps_;
};

}  // namespace nimsweep
