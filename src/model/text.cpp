#include "model/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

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

std::string grouped(std::uint64_t number) {
    std::string text = std::to_string(number);
    for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
    return text;
}

std::string counted(std::uint64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string bytes_text(double bytes) {
    constexpr std::array kUnits{"bytes", "kB", "MB", "GB", "TB", "PB", "EB"};
    std::size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < kUnits.size(); ++unit) bytes /= 1000;
    return fmt::format("{:.3g} {}", bytes, kUnits.at(unit));
}

}  // namespace nimsweep
