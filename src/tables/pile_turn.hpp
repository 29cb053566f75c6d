// turn(), seen from one pile of a sum. Kernels tabulate this, since whole positions are too many.
#pragma once

#include <array>
#include <limits>
#include <optional>

#include "play/turn.hpp"
#include "tables/nim_sum_judge.hpp"

namespace nimsweep {

// A power of two above every nim-sum, and so above every winning change.
std::size_t count_nim_sums(const NimSumJudge& judge);

using MoveMask = std::uint64_t;  // Bit 0 is a pile's smallest move.

struct PileMoves {
    MoveMask legal = 0;
    // By the change in the pile's value, as an XOR. No value exceeds the count of moves.
    std::array<MoveMask, 2 * std::size_t{std::numeric_limits<MoveMask>::digits}> by_change{};
};

PileMoves moves_at(const MoveSet& moves, const GrundySequence& sequence, Size size);

// Whether it matters to a player, in either form, that no legal move loses.
constexpr bool tells_if_all_win(const Playbook& playbook) {
    return playbook.tells_if_all_win(Form::on_form) || playbook.tells_if_all_win(Form::mistake);
}

// All that a pile needs to know of the others is the change of its value that wins.
class PileTurns {
public:
    // The sequence holds the Grundy values of the move set, and must outlive this.
    PileTurns(const MoveSet& moves, const GrundySequence& sequence);

    // The pile's branches, with the shares that `rule` gives them as if the pile were alone.
    Turn at(Size size, int winning_change, Rule rule) const;

    // The amount that a ranked rule would take from the pile, if any.
    std::optional<int> offer(Size size, int winning_change, Rule rule) const;

private:
    Match alone_;
    const GrundySequence& sequence_;
};

}  // namespace nimsweep
