// A graph as CSV, with the columns from, to and perhaps amount.
#pragma once

#include <string_view>
#include <vector>

#include "games/graph.hpp"

namespace nimsweep {

// Reads the text as spreadsheets save it. Throws InputError, with the line of a bad row.
std::vector<Edge> parse_graph_csv(std::string_view text);

}  // namespace nimsweep
