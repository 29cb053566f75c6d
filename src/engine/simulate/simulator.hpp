// Plays the games of a grid, on the kernel that suits them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/simulate/game_kernel.hpp"
#include "engine/simulate/targets.hpp"
#include "study/cell.hpp"
#include "study/experiment.hpp"

namespace nimsweep {

class Simulator {
public:
    // The grid must outlive the simulator.
    Simulator(const Match& match, const Grid& grid, const Sampling& sampling,
              Target target = chosen_target());

    // An upper bound on the memory that the tables take, known before they are built.
    static double bytes_needed(const Match& match, const Grid& grid);

    std::uint64_t blocks_per_cell() const { return divide_up(sampling_.games, kBlockGames); }

    // The kernel and its instruction set, as in "byte lanes (AVX2)".
    std::string kernel() const;

    // Player 1's wins in the given blocks of each cell. After a stop, the numbers mean nothing.
    // Any thread may tell `advance` of a further share of the work that is done.
    std::vector<std::uint64_t> play(Range cells, Range blocks, int threads,
                                    const std::stop_token& stop = {},
                                    const std::function<void(double)>& advance = {}) const;

    // Player 1's wins in the last block of each cell, as a run of so many games plays it.
    std::vector<std::uint64_t> play_last_block(Range cells, std::uint64_t games, int threads,
                                               const std::stop_token& stop) const;

private:
    std::uint64_t play_cell(std::uint64_t index, Range blocks, std::uint64_t games_in_cell,
                            const std::stop_token& stop) const;
    // Returns the games that left Player 2 with no move.
    std::size_t play_block(const Block& block, const std::stop_token& stop) const;

    const Grid& grid_;
    Sampling sampling_;
    Target target_;
    StreamKey key_;
    Convention convention_;
    Playbooks playbooks_;
    std::unique_ptr<GameKernel> game_kernel_;  // Or, for subtraction games, what follows.
    std::optional<SlicedTable> sliced_;
    // Where the game is not sliced: the judge, and the tables of at most one vector kernel.
    std::optional<NimSumJudge> judge_;
    std::optional<LaneMatch> lanes_;
    std::optional<KeyTables> keys_;
};

}  // namespace nimsweep
