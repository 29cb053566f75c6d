#include "cli/command.hpp"
#include "cli/parallel/grid_run.hpp"

namespace nimsweep::cli {

int run_exact(const Arguments& arguments) {
    const Syntax syntax{
        .command = "exact",
        .summary = "Computes Player 1's chance of winning over a grid, with no sampling.",
        .example = "nimsweep exact --moves 1,2,3 --piles 3 --n 1:100 --p1 0.9 --p2 0.8 -o three.h5",
        .options = sweep_options({}),
        .ignored_keys = {"games", "seed"},  // So that one config file serves both engines.
    };
    return run_sweep(syntax, arguments, [](const Options&) { return std::nullopt; });
}

}  // namespace nimsweep::cli
