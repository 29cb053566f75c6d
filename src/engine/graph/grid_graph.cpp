#include "engine/graph/grid_graph.hpp"

#include <algorithm>
#include <utility>

#include "nimsweep/error.hpp"
#include "study/cell.hpp"

namespace nimsweep {
namespace {

std::unique_ptr<GridGraph> build(const Match& match, const Grid& grid,
                                 const std::stop_token& stop) {
    auto built = std::make_unique<GridGraph>(GridGraph{StateGraph(match), {}});
    built->graph.reserve(far_corner(grid));
    built->starts.reserve(grid.positions());
    Walk walk = built->graph.walk(stop);
    walk.reserve(far_corner(grid));
    for (std::uint64_t cell = 0; cell < grid.positions(); ++cell) {
        if (stop.stop_requested()) throw Stopped();
        built->starts.push_back(
            walk.label_of(match.ruleset().start(cell_at(grid, cell).position())));
    }
    return built;
}

}  // namespace

LazyGridGraph::LazyGridGraph(Match match, const Grid& grid)
    : match_(std::move(match)), grid_(grid) {}

const GridGraph* LazyGridGraph::get(const std::stop_token& stop) const {
    if (is_built_) return built_.get();
    const std::lock_guard lock(mutex_);
    try {
        if (!built_) built_ = build(match_, grid_, stop);
    } catch (const Stopped&) {
        return nullptr;
    }
    is_built_ = true;
    return built_.get();
}

std::size_t LazyGridGraph::index_of(Position sizes) const {
    std::size_t index = 0;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        const std::vector<int>& axis = grid_.sizes()[i];
        const auto place = std::ranges::lower_bound(axis, sizes[i]) - axis.begin();
        index = index * axis.size() + static_cast<std::size_t>(place);
    }
    return index;
}

}  // namespace nimsweep
