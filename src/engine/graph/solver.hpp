// `exact` on the state graph: for every game that is not a subtraction game, and for a best reply.
#pragma once

#include <memory>

#include "engine/solver.hpp"

namespace nimsweep {

// The grid must outlive the solver.
std::unique_ptr<Solver> make_graph_solver(const Match& match, const Grid& grid);

}  // namespace nimsweep
