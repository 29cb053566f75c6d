#include "engine/simulate/game_kernel.hpp"

#include "engine/graph/kernel.hpp"
#include "engine/graph/size.hpp"
#include "engine/heaps/kernels.hpp"

namespace nimsweep {

std::unique_ptr<GameKernel> make_game_kernel(const Match& match, const Grid& grid,
                                             const Target& target) {
    if (uses_graph(match, Engine::simulate)) return make_graph_kernel(match, grid);
    return make_heap_kernel(match, playbooks(match), std::ranges::max(far_corner(grid)), target);
}

double game_kernel_bytes(const Match& match, const Grid& grid) {
    if (uses_graph(match, Engine::simulate)) return graph_bytes(match, grid, Engine::simulate, 1);
    return heap_kernel_bytes(match, std::ranges::max(far_corner(grid)));
}

}  // namespace nimsweep
