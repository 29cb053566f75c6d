#include "engine/simulate/game_kernel.hpp"

#include "nimsweep/error.hpp"

namespace nimsweep {

std::unique_ptr<GameKernel> make_game_kernel(const Match& /*match*/, const Grid& /*grid*/,
                                             const Target& /*target*/) {
    throw InputError("no kernel simulates this game");
}

double game_kernel_bytes(const Match& /*match*/, const Grid& /*grid*/) {
    return 0;
}

}  // namespace nimsweep
