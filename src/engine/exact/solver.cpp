#include "engine/exact/solver.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "engine/exact/pipeline.hpp"
#include "engine/tasks.hpp"

namespace nimsweep {
namespace {

constexpr std::uint64_t kTilePairs = 64;        // Computed together, for one pile.
constexpr std::size_t kBatchValues = 1U << 17;  // Gathered before they go to the sink.
constexpr int kTracksPerThread = 2;
constexpr double kBytesPerWalker = 16e6;  // Its batch and cached formulas, at their largest.

// Threads share one pair only if its slabs are long enough to follow each other through.
bool has_long_slabs(const Grid& grid) {
    return SlabLayout::slab_positions(grid) >= 4 * Pipeline::kStretchLength;
}

// Left unset, so that the threads that use the pages are the first to touch them.
std::unique_ptr<BothMovers[]> make_ring(const SlabLayout& layout) {
    return std::make_unique_for_overwrite<BothMovers[]>(
        static_cast<std::size_t>(layout.slots * layout.strides[0]));
}

// Gathers the values of consecutive cells, so that the sink gets few large pieces.
class Batch {
public:
    explicit Batch(Sink& sink) : sink_(sink) {}

    std::vector<double>& values() { return values_; }

    void continue_at(std::uint64_t cell) {
        if (cell == first_ + values_.size()) return;
        flush();
        first_ = cell;
    }

    void flush_if_full() {
        if (values_.size() >= kBatchValues) flush();
    }

    void flush() {
        if (values_.empty()) return;
        const std::uint64_t first = std::exchange(first_, first_ + values_.size());
        sink_.put(first, std::exchange(values_, {}));
    }

private:
    Sink& sink_;
    std::uint64_t first_ = 0;
    std::vector<double> values_;
};

// The first cell of a pair that lies in the given slab or a later one.
std::uint64_t first_cell(const Grid& grid, std::uint64_t pair, Size slab) {
    const std::vector<int>& axis = grid.sizes()[0];
    const auto before =
        static_cast<std::uint64_t>(std::ranges::lower_bound(axis, slab) - axis.begin());
    return pair * grid.positions() + before * (grid.positions() / axis.size());
}

}  // namespace

ExactSolver::ExactSolver(const Match& match, const Grid& grid)
    : grid_(grid), pipelined_(has_long_slabs(grid)) {
    if (move_sets(match).size() == 1) {
        one_pile_.emplace(match, grid.sizes()[0].back());
        return;
    }
    rules_.emplace(match, far_corner(grid));
    layout_.emplace(match, grid);
}

double ExactSolver::bytes_needed(const Match& match, const Grid& grid, int threads) {
    const double ring = SlabLayout::ring_bytes(match, grid);
    return has_long_slabs(grid) ? ring + threads * kTracksPerThread * kBytesPerWalker
                                : threads * (ring + kBytesPerWalker);
}

std::uint64_t ExactSolver::pairs_to_fill(int threads) const {
    if (pipelined_) return 1;
    return static_cast<std::uint64_t>(threads) * (one_pile_ ? kTilePairs / 4 : 1);
}

double ExactSolver::cost_per_pair() const {
    return 10 * SlabLayout::slab_positions(grid_) * (grid_.sizes()[0].back() + 1);
}

void ExactSolver::solve(Range pairs, int threads, Sink& sink, const std::stop_token& stop) const {
    if (pipelined_) {
        solve_in_pipeline(pairs, threads, sink, stop);
    } else if (!one_pile_) {
        solve_side_by_side(pairs, threads, sink, stop);
    } else {
        const std::uint64_t tile =
            std::min(kTilePairs, divide_up(pairs.size(), static_cast<std::uint64_t>(threads)));
        share_tasks(divide_up(pairs.size(), tile), threads, stop, [&](Tasks& tasks) {
            while (const auto task = tasks.next()) {
                const std::uint64_t first = pairs.begin + *task * tile;
                solve_tile({first, std::min(first + tile, pairs.end)}, sink, tasks.stop());
            }
        });
    }
}

void ExactSolver::solve_tile(Range pairs, Sink& sink, const std::stop_token& stop) const {
    std::vector<Abilities> abilities;
    for (std::uint64_t pair = pairs.begin; pair < pairs.end; ++pair) {
        abilities.push_back(pair_at(grid_, pair));
    }
    PileClimb climb(*one_pile_, abilities);
    const std::vector<int>& axis = grid_.sizes()[0];
    const std::size_t stretch = kBatchValues / pairs.size();
    std::vector<double> by_size;
    Batch batch(sink);
    for (std::size_t begin = 0; begin < axis.size(); begin += stretch) {
        by_size.clear();
        for (std::size_t i = begin; i < std::min(begin + stretch, axis.size()); ++i) {
            while (climb.size() < axis[i]) {
                if (stop.stop_requested()) return;
                climb.step();
            }
            const std::span<const double> w1 = climb.values(axis[i], 0);
            by_size.insert(by_size.end(), w1.begin(), w1.end());
        }
        for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
            batch.continue_at((pairs.begin + pair) * axis.size() + begin);
            for (std::size_t i = pair; i < by_size.size(); i += pairs.size()) {
                batch.values().push_back(by_size[i]);
            }
        }
        batch.flush();
    }
}

// Each thread has a ring and pairs of its own.
void ExactSolver::solve_side_by_side(Range pairs, int threads, Sink& sink,
                                     const std::stop_token& stop) const {
    const std::uint64_t run = divide_up(pairs.size(), 16 * static_cast<std::uint64_t>(threads));
    share_tasks(divide_up(pairs.size(), run), threads, stop, [&](Tasks& tasks) {
        const auto ring = make_ring(*layout_);
        SlabWalker walker(*rules_, *layout_, ring.get());
        Batch batch(sink);
        while (const auto task = tasks.next()) {
            const std::uint64_t first = pairs.begin + *task * run;
            batch.continue_at(first * grid_.positions());
            for (std::uint64_t pair = first; pair < std::min(first + run, pairs.end); ++pair) {
                const Abilities abilities = pair_at(grid_, pair);
                for (Size slab = 0; slab < layout_->extents[0]; ++slab) {
                    if (tasks.stop().stop_requested()) return;
                    walker.start(slab, abilities);
                    walker.walk(layout_->strides[0], batch.values());
                    batch.flush_if_full();
                }
            }
        }
        batch.flush();
    });
}

// All threads share one ring, and work on one pair at a time.
void ExactSolver::solve_in_pipeline(Range pairs, int threads, Sink& sink,
                                    const std::stop_token& stop) const {
    struct alignas(64) Walker {
        SlabWalker walker;
        Batch batch;
    };
    const auto ring = make_ring(*layout_);
    std::vector<Walker> tracks;
    while (std::ssize(tracks) < Size{kTracksPerThread} * threads) {
        tracks.push_back({SlabWalker(*rules_, *layout_, ring.get()), Batch(sink)});
    }
    const double slabs =
        static_cast<double>(layout_->extents[0]) * static_cast<double>(pairs.size());
    for (std::uint64_t pair = pairs.begin; pair < pairs.end && !stop.stop_requested(); ++pair) {
        Pipeline pipeline(*layout_, tracks.size());
        on_threads(threads, stop, [&](const std::stop_token& halt) {
            std::size_t track = 0;
            while (const auto stretch = pipeline.claim(track, halt)) {
                track = stretch->track;
                auto& [walker, batch] = tracks[track];
                if (stretch->begin == 0) {
                    walker.start(stretch->slab, pair_at(grid_, pair));
                    batch.continue_at(first_cell(grid_, pair, stretch->slab));
                }
                walker.walk(stretch->end - stretch->begin, batch.values());
                batch.flush_if_full();
                if (stretch->end == layout_->strides[0]) sink.advance(1 / slabs);
                pipeline.finish(*stretch);
            }
        });
        for (Walker& track : tracks) track.batch.flush();
    }
}

}  // namespace nimsweep
