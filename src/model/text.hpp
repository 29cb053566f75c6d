// How games, policies and quantities are spelt in options, files and messages.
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

std::string grouped(std::uint64_t number);                         // 1,000,000
std::string counted(std::uint64_t number, std::string_view noun);  // 1 rank, 2 ranks
std::string bytes_text(double bytes);                              // 8.32 GB

}  // namespace nimsweep
