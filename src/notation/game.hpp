// How games and policies are spelt in options, files and messages.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "nimsweep/game.hpp"

namespace nimsweep {

// In the order of the enumerators.
constexpr std::array<std::string_view, 3> kPickNames{"smallest", "largest", "random"};
constexpr std::array<std::string_view, 4> kMistakeNames{"smallest", "losing", "random",
                                                        "any-amount"};

inline std::string name_of(Pick pick) {
    return std::string(kPickNames.at(static_cast<std::size_t>(pick)));
}
inline std::string name_of(Mistake mistake) {
    return std::string(kMistakeNames.at(static_cast<std::size_t>(mistake)));
}

std::string moves_text(const MoveSet& moves, std::string_view separator);  // 1,3,4
std::string moves_text(const Game& game);                                  // 1,3,4;1,4,5
std::string braced(const MoveSet& moves);                                  // {1,3,4}

// In any letter case. Both throw InputError.
Pick parse_pick(std::string_view text);
Mistake parse_mistake(std::string_view text);

}  // namespace nimsweep
