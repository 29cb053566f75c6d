#include "engine/solver.hpp"

#include "engine/exact/solver.hpp"
#include "games/ruleset.hpp"

namespace nimsweep {

std::unique_ptr<Solver> make_solver(const Match& match, const Grid& grid) {
    return std::make_unique<ExactSolver>(match, grid);
}

double solver_bytes(const Match& match, const Grid& grid, int threads) {
    return ExactSolver::bytes_needed(match, grid, threads);
}

bool solves_whole_box(const Match& match, const Grid& /*grid*/) {
    return !match.ruleset().move_sets().empty();
}

}  // namespace nimsweep
