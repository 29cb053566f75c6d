#include "notation/game.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "notation/choice.hpp"

namespace nimsweep {

std::string moves_text(const MoveSet& moves, std::string_view separator) {
    return fmt::format("{}", fmt::join(moves.amounts(), separator));
}

std::string moves_text(const Game& game) {
    std::vector<std::string> piles;
    for (const MoveSet& moves : game.piles()) piles.push_back(moves_text(moves, ","));
    return fmt::format("{}", fmt::join(piles, ";"));
}

std::string braced(const MoveSet& moves) {
    return fmt::format("{{{}}}", moves_text(moves, ","));
}

Pick parse_pick(std::string_view text) {
    return static_cast<Pick>(parse_choice(text, kPickNames));
}

Mistake parse_mistake(std::string_view text) {
    return static_cast<Mistake>(parse_choice(text, kMistakeNames));
}

}  // namespace nimsweep
