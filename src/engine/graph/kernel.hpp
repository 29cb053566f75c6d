// `simulate` on the state graph.
#pragma once

#include <memory>

#include "engine/simulate/game_kernel.hpp"

namespace nimsweep {

// The grid must outlive the kernel.
std::unique_ptr<GameKernel> make_graph_kernel(const Match& match, const Grid& grid);

}  // namespace nimsweep
