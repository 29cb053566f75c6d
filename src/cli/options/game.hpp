// The options that several commands share, and what they describe.
#pragma once

#include <cstddef>
#include <vector>

#include "cli/options/options.hpp"
#include "cli/output/table.hpp"
#include "nimsweep/game.hpp"
#include "nimsweep/grid.hpp"

namespace nimsweep::cli {

std::vector<Option> pile_options();     // --moves, --piles
std::vector<Option> policy_options();   // --best, --lost, --mistake
std::vector<Option> ability_options();  // --p1, --p2
std::vector<Option> grid_options();     // --n, --p1, --p2
Option sizes_option();
Option format_option();

// Concatenates options and lists of options.
template <class... Lists>
std::vector<Option> join(const Lists&... lists) {
    std::vector<Option> all;
    for (const std::vector<Option>& list : {std::vector<Option>{lists}...}) {
        all.insert(all.end(), list.begin(), list.end());
    }
    return all;
}

// Where a command lets the policy's options repeat, `player` 1 gets the second of each.
Policy read_policy(const Options& options, std::size_t player = 0);
Game read_game(const Options& options);
Grid read_grid(const Options& options, const Game& game);
Format read_format(const Options& options);

// Refuses --n unless it is given once for all piles, or once for each.
void check_size_count(const Options& options, const Game& game);

}  // namespace nimsweep::cli
