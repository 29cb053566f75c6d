#include "nimsweep/engines.hpp"

#include <algorithm>

#include "engine/exact/solver.hpp"
#include "engine/limit/long_run.hpp"
#include "engine/simulate/simulator.hpp"

namespace nimsweep {
namespace {

void check_threads(int threads) {
    if (threads < 1) throw InputError("an engine needs at least one thread");
}

class MemorySink : public Sink {
public:
    explicit MemorySink(std::vector<double>& cells) : cells_(cells) {}

    void put(std::uint64_t first_cell, std::vector<double> values) override {
        std::ranges::copy(values, &cells_[first_cell]);
    }

private:
    std::vector<double>& cells_;
};

}  // namespace

std::vector<std::uint64_t> simulate(const Game& game, const Grid& grid, std::uint64_t games,
                                    std::uint64_t seed, int threads) {
    check_fit(game, grid);
    check_games(games);
    check_threads(threads);
    const Simulator simulator(game, grid, {games, seed});
    return simulator.play({0, grid.cells()}, {0, simulator.blocks_per_cell()}, threads);
}

std::vector<double> exact(const Game& game, const Grid& grid, int threads) {
    check_fit(game, grid);
    check_threads(threads);
    std::vector<double> w1(grid.cells());
    MemorySink sink(w1);
    ExactSolver(game, grid).solve({0, grid.pairs()}, threads, sink);
    return w1;
}

Limit limit(const Game& game, double p1, double p2) {
    check_ability(p1);
    check_ability(p2);
    const PeriodicPile pile(game);
    const LongRun long_run(pile, {p1, p2});
    return {long_run.cycle(), long_run.rate()};
}

}  // namespace nimsweep
