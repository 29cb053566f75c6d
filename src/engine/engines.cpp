#include "nimsweep/engines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "engine/graph/size.hpp"
#include "engine/limit/long_run.hpp"
#include "engine/memory.hpp"
#include "engine/simulate/simulator.hpp"
#include "engine/solver.hpp"
#include "notation/english.hpp"
#include "study/forward.hpp"

namespace nimsweep {
namespace {

void check_threads(int threads) {
    if (threads < 1 || threads > kMaxThreads) {
        throw InputError(fmt::format("an engine takes 1 to {} threads", grouped(kMaxThreads)));
    }
}

void check_graph(const Match& match, const Grid& grid, Engine engine, int threads) {
    if (const auto refusal = graph_refusal(match, grid, engine, threads, available_memory())) {
        throw InputError(*refusal);
    }
}

void check_memory(const Grid& grid, double working_bytes) {
    const double result_bytes = static_cast<double>(grid.cells()) * sizeof(double);
    const double available = available_memory();
    if (result_bytes + working_bytes <= available) return;
    throw InputError(
        fmt::format("this needs {} of memory for its {} and {} to work in, and {} is available",
                    bytes_text(result_bytes), counted(grid.cells(), "cell"),
                    bytes_text(working_bytes), bytes_text(available)));
}

// Gathers what the engine's threads finish, and tells the caller how far they are.
class MemorySink : public Sink {
public:
    MemorySink(std::span<double> cells, const Control& control)
        : cells_(cells), control_(control) {}

    void put(std::uint64_t first_cell, std::vector<double> values) override {
        std::ranges::copy(values, &cells_[first_cell]);
        raise(share_put_, static_cast<double>(values.size()) / static_cast<double>(cells_.size()));
    }

    void advance(double share) override { raise(share_computed_, share); }

    void finish() {
        if (control_.stop.stop_requested()) throw Stopped();
        advance(1);
    }

private:
    void raise(double& total, double share) {
        if (!control_.on_progress) return;
        const std::lock_guard lock(mutex_);
        total = std::min(1.0, total + share);
        control_.on_progress(std::max(share_put_, share_computed_));
    }

    std::span<double> cells_;
    const Control& control_;
    std::mutex mutex_;
    double share_put_ = 0;
    double share_computed_ = 0;  // Ahead of the other where few cells take long.
};

}  // namespace

std::vector<std::uint64_t> simulate(const Match& match, const Grid& grid, std::uint64_t games,
                                    std::uint64_t seed, const Control& control) {
    check_fit(match, grid);
    check_games(games);
    check_threads(control.threads);
    if (match.exploiter()) throw InputError("a best reply is for exact, not for simulate");
    check_graph(match, grid, Engine::simulate, control.threads);
    check_memory(grid, Simulator::bytes_needed(match, grid));
    const Simulator simulator(match, grid, {games, seed});
    MemorySink progress({}, control);
    std::vector<std::uint64_t> wins =
        simulator.play({0, grid.cells()}, {0, simulator.blocks_per_cell()}, control.threads,
                       control.stop, [&](double share) { progress.advance(share); });
    progress.finish();
    return wins;
}

std::vector<double> exact(const Match& match, const Grid& grid, const Control& control) {
    check_fit(match, grid);
    check_threads(control.threads);
    check_graph(match, grid, Engine::exact, control.threads);
    check_memory(grid, solver_bytes(match, grid, control.threads));
    std::vector<double> w1(grid.cells());
    MemorySink sink(w1, control);
    make_solver(match, grid)->solve({0, grid.pairs()}, control.threads, sink, control.stop);
    sink.finish();
    return w1;
}

double exact_error_bound(const Match& match, const Grid& grid) {
    check_fit(match, grid);
    return goes_forward(match, grid) ? kForwardErrorBound : 0;
}

Limit limit(const Match& match, double p1, double p2) {
    check_ability(p1);
    check_ability(p2);
    const PeriodicPile pile(match);
    const LongRun long_run(pile, {p1, p2});
    return {long_run.cycle(), long_run.rate()};
}

std::vector<std::uint64_t> simulate(const Game& game, const Grid& grid, std::uint64_t games,
                                    std::uint64_t seed, int threads) {
    return simulate(Match(game), grid, games, seed, {.threads = threads});
}

std::vector<double> exact(const Game& game, const Grid& grid, int threads) {
    return exact(Match(game), grid, {.threads = threads});
}

Limit limit(const Game& game, double p1, double p2) {
    return limit(Match(game), p1, p2);
}

}  // namespace nimsweep
