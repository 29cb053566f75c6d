#include "engine/simulate/simulator.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "engine/simulate/lockstep.hpp"
#include "engine/tasks.hpp"

namespace nimsweep {
namespace {

// Enough that no thread waits long for the last task to end.
constexpr std::uint64_t kTasksPerThread = 128;

}  // namespace

Simulator::Simulator(const Match& match, const Grid& grid, const Sampling& sampling, Target target)
    : grid_(grid),
      sampling_(sampling),
      target_(std::move(target)),
      key_(match_key(match, sampling.seed)),
      convention_(match.convention()),
      playbooks_(playbooks(match)) {
    if (move_sets(match).empty()) {
        game_kernel_ = make_game_kernel(match, grid, target_);
        return;
    }
    const std::vector<Size> largest = far_corner(grid);
    if (is_sliced(match)) {
        sliced_.emplace(match, playbooks_, largest[0]);
        return;
    }
    judge_.emplace(match, largest);
    if (target_.vector_bytes == 0) return;
    lanes_ = make_lane_tables(*judge_, playbooks_, largest, target_.vector_bytes);
    if (!lanes_) keys_ = make_key_tables(*judge_, playbooks_, largest);
}

double Simulator::bytes_needed(const Match& match, const Grid& grid) {
    if (move_sets(match).empty()) return game_kernel_bytes(match, grid);
    double sticks = 0;  // With no period, each size is a class.
    for (const Size size : far_corner(grid)) sticks += static_cast<double>(size);
    return sticks + (is_sliced(match) ? sticks * sizeof(SlicedTurn) : key_table_bytes(sticks));
}

std::string Simulator::kernel() const {
    if (game_kernel_) return game_kernel_->name();
    if (sliced_) return "bit-sliced (" + target_.name + ")";
    if (lanes_) return "byte lanes (" + target_.name + ")";
    return keys_ ? "key tables (" + target_.name + ")" : "lockstep (plain)";
}

std::vector<std::uint64_t> Simulator::play(Range cells, Range blocks, int threads,
                                           const std::stop_token& stop,
                                           const std::function<void(double)>& advance) const {
    // A task is a run of whole cells if there are many, and otherwise a slice of one cell's blocks.
    const std::uint64_t wanted = kTasksPerThread * static_cast<std::uint64_t>(threads);
    const std::uint64_t run = divide_up(cells.size(), wanted);
    const std::uint64_t slice = divide_up(blocks.size(), divide_up(wanted, cells.size()));
    const std::uint64_t slices = divide_up(blocks.size(), slice);

    std::vector<std::uint64_t> wins(cells.size());
    const std::uint64_t count = divide_up(cells.size(), run) * slices;
    share_tasks(count, threads, stop, [&](Tasks& tasks) {
        while (const auto task = tasks.next()) {
            const std::uint64_t first = *task / slices * run;
            const std::uint64_t block = blocks.begin + *task % slices * slice;
            const Range part{block, std::min(block + slice, blocks.end)};
            for (std::uint64_t i = first; i < std::min(first + run, cells.size()); ++i) {
                std::atomic_ref(wins[i]) +=
                    play_cell(cells.begin + i, part, sampling_.games, tasks.stop());
            }
            if (advance && !tasks.stop().stop_requested()) advance(1 / static_cast<double>(count));
        }
    });
    return wins;
}

std::vector<std::uint64_t> Simulator::play_last_block(Range cells, std::uint64_t games, int threads,
                                                      const std::stop_token& stop) const {
    const std::uint64_t blocks = divide_up(games, kBlockGames);
    std::vector<std::uint64_t> wins(cells.size());
    share_tasks(cells.size(), threads, stop, [&](Tasks& tasks) {
        while (const auto i = tasks.next()) {
            wins[*i] = play_cell(cells.begin + *i, {blocks - 1, blocks}, games, tasks.stop());
        }
    });
    return wins;
}

std::uint64_t Simulator::play_cell(std::uint64_t index, Range blocks, std::uint64_t games_in_cell,
                                   const std::stop_token& stop) const {
    const Cell cell = cell_at(grid_, index);
    const StreamKey key = cell_key(key_, cell);
    std::uint64_t wins = 0;
    for (std::uint64_t block = blocks.begin; block < blocks.end; ++block) {
        if (stop.stop_requested()) break;
        const std::size_t games = std::min(kBlockGames, games_in_cell - block * kBlockGames);
        const std::size_t second_stuck = play_block({cell, key, block, games}, stop);
        wins += winner_at_end(convention_, 1) == 0 ? second_stuck : games - second_stuck;
    }
    return wins;
}

std::size_t Simulator::play_block(const Block& block, const std::stop_token& stop) const {
    if (game_kernel_) return game_kernel_->play(block, stop);
    if (sliced_) return target_.play_sliced(*sliced_, block);
    if (lanes_) return target_.play_lanes(*lanes_, block, stop);
    if (keys_) return target_.play_keys(*keys_, block, stop);
    return play_lockstep_plain(*judge_, playbooks_, block, stop);
}

}  // namespace nimsweep
