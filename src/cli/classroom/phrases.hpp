// How the classroom commands speak of positions and moves. Piles and players count from 1.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/position.hpp"
#include "tables/pile_tables.hpp"

namespace nimsweep::cli {

inline int winner(int nim_sum) {
    return nim_sum != 0 ? 1 : 2;
}

inline std::vector<Move> winning_moves(const PileTables& rules, Position position) {
    return rules.list_moves(rules.survey(position).winning);
}

std::string size_text(Size size);    // 1,000
std::string sticks_text(Size size);  // 1 stick, 1,000 sticks

// "1:2 2:3", each as pile:amount.
std::string move_codes(std::span<const Move> moves, std::string_view separator);

// What follows "take": "1 or 3" in a game of one pile, else "2 from pile 1 or 3 from pile 2".
std::string move_words(std::span<const Move> moves, std::size_t piles);

}  // namespace nimsweep::cli
