// The options that name a game: --moves, --game and --graph, with --piles.
#pragma once

#include <string>

#include "cli/options/options.hpp"
#include "games/registry.hpp"

namespace nimsweep::cli {

// Throws InputError if the file cannot be read, or is larger than 1 GiB.
std::string read_graph_file(const std::string& path);

SharedRuleset read_ruleset(const Options& options, const ConfigReader& read_graph);

}  // namespace nimsweep::cli
