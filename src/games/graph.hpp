// A game given move by move. A position is its number alone, and a move's place is its index in
// edges_of().
#pragma once

#include <span>
#include <string>
#include <vector>

#include "games/registry.hpp"

namespace nimsweep {

constexpr int kMaxEdgeAmount = 1'000'000'000;

struct Edge {
    int from = 0;
    int to = 0;
    int amount = 1;

    bool operator==(const Edge&) const = default;
};

// The edges from one position are its moves, in their order. Throws InputError for a cycle, which
// it shows, and for a position outside 0 to 10^7 or an amount outside 0 to 10^9.
SharedRuleset graph_game(const std::vector<Edge>& edges);

bool is_graph(const Ruleset& ruleset);

// Of a graph only: its edges by ascending `from`, and a short text that tells it from any other.
std::span<const Edge> edges_of(const Ruleset& graph);
std::string fingerprint_of(const Ruleset& graph);

}  // namespace nimsweep
