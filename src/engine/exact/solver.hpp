// Computes the cells of a grid by the recurrence, and shares the work among threads.
#pragma once

#include <optional>
#include <stop_token>

#include "engine/exact/one_pile.hpp"
#include "engine/exact/slabs.hpp"
#include "engine/solver.hpp"

namespace nimsweep {

class ExactSolver final : public Solver {
public:
    // The grid must outlive the solver.
    ExactSolver(const Match& match, const Grid& grid);

    // The working memory, known before any is taken.
    static double bytes_needed(const Match& match, const Grid& grid, int threads);

    std::string method() const override { return "the recurrence"; }
    std::uint64_t pairs_to_fill(int threads) const override;
    double cost_per_pair() const override;
    void solve(Range pairs, int threads, Sink& sink,
               const std::stop_token& stop = {}) const override;

private:
    void solve_tile(Range pairs, Sink& sink, const std::stop_token& stop) const;
    void solve_side_by_side(Range pairs, int threads, Sink& sink,
                            const std::stop_token& stop) const;
    void solve_in_pipeline(Range pairs, int threads, Sink& sink, const std::stop_token& stop) const;

    const Grid& grid_;
    bool pipelined_;
    std::optional<PileChances> one_pile_;
    // For several piles.
    std::optional<Chances> rules_;
    std::optional<SlabLayout> layout_;
};

}  // namespace nimsweep
