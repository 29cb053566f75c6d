// A person's turn: the prompt, hints, and the reading of a move from standard input.
#pragma once

#include <optional>
#include <string>

#include "tables/nim_sum_judge.hpp"

namespace nimsweep::cli {

// What a person may type, in a sentence or two.
std::string instructions(std::size_t piles);

// Asks until the move is legal. Nothing if the person quits or the input ends.
std::optional<Move> ask_for_move(const NimSumJudge& judge, Position position, int player);

}  // namespace nimsweep::cli
