#include "cli/classroom/phrases.hpp"

#include <fmt/format.h>

#include "notation/english.hpp"

namespace nimsweep::cli {

std::string size_text(Size size) {
    return grouped(static_cast<std::uint64_t>(size));
}

std::string sticks_text(Size size) {
    return counted(static_cast<std::uint64_t>(size), "stick");
}

std::string move_codes(std::span<const Move> moves, std::string_view separator) {
    std::string text;
    for (const Move& move : moves) {
        text += fmt::format("{}{}:{}", text.empty() ? "" : separator, move.pile + 1, move.amount);
    }
    return text;
}

std::string move_words(std::span<const Move> moves, std::size_t piles) {
    std::vector<std::string> words;
    for (const Move& move : moves) {
        words.push_back(piles == 1 ? std::to_string(move.amount)
                                   : fmt::format("{} from pile {}", move.amount, move.pile + 1));
    }
    return listed(words, "or");
}

}  // namespace nimsweep::cli
