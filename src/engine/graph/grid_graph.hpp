// The state graph of all the starts of a grid.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <stop_token>

#include "nimsweep/grid.hpp"
#include "tables/state_graph.hpp"

namespace nimsweep {

struct GridGraph {
    StateGraph graph;
    std::vector<Node> starts;  // In the order of an ability pair's cells.
};

// Builds it on first use, so that a rank with no work takes no memory, and a stop is heard.
class LazyGridGraph {
public:
    // The grid must outlive this.
    LazyGridGraph(Match match, const Grid& grid);

    // Null if a stop is requested before it is built. Any thread may call.
    const GridGraph* get(const std::stop_token& stop) const;

    // The index of the start with these sizes, which lie on the grid's axes.
    std::size_t index_of(Position sizes) const;

private:
    Match match_;
    const Grid& grid_;
    mutable std::mutex mutex_;
    mutable std::unique_ptr<GridGraph> built_;
    mutable std::atomic<bool> is_built_ = false;
};

}  // namespace nimsweep
