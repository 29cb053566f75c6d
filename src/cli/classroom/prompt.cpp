#include "cli/classroom/prompt.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <charconv>
#include <iostream>
#include <vector>

#include "cli/classroom/phrases.hpp"
#include "cli/output/console.hpp"
#include "nimsweep/error.hpp"
#include "notation/strings.hpp"

namespace nimsweep::cli {
namespace {

// The answer without any comment, or nothing at the end of input.
std::optional<std::string> prompt(int player) {
    print(fmt::format("Player {}> ", player));
    flush_output();
    std::string line;
    const bool answered = static_cast<bool>(std::getline(std::cin, line));
    // A terminal has shown the answer itself. Without one, the transcript should read the same.
    const bool shown_already = isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
    if (!shown_already) print(escaped(trim(line)));
    if (!shown_already || std::cin.eof()) print("\n");
    if (!answered) return std::nullopt;
    return std::string(trim(std::string_view(line).substr(0, line.find('#'))));
}

// The whole numbers of an answer, between spaces, colons or commas. Empty if it has other text.
std::vector<Size> read_numbers(std::string answer) {
    std::ranges::replace_if(
        answer, [](char c) { return c == ':' || c == ',' || c == '\t'; }, ' ');
    std::vector<Size> numbers;
    for (const std::string_view word : split(answer, ' ')) {
        if (word.empty()) continue;
        Size& number = numbers.emplace_back();
        if (!is_digits(word) ||
            std::from_chars(word.data(), word.data() + word.size(), number).ec != std::errc()) {
            return {};
        }
    }
    return numbers;
}

// Also reads a move in the words that we print: "take 2", or "take 2 from pile 1".
std::vector<Size> read_pile_and_amount(std::string_view answer) {
    std::string words = boost::algorithm::to_lower_copy(std::string(answer));
    if (words.starts_with("take ")) words.erase(0, words.find(' '));
    constexpr std::string_view kFrom = " from pile ";
    const std::size_t from = words.find(kFrom);
    if (from == std::string::npos) return read_numbers(words);
    return read_numbers(words.substr(from + kFrom.size()) + " " + words.substr(0, from));
}

// Throws InputError, with what to tell the person, unless the answer is a legal move.
Move read_move(const NimSumJudge& judge, Position position, const std::string& answer) {
    std::vector<Size> numbers = read_pile_and_amount(answer);
    if (numbers.size() == 1 && judge.piles() == 1) numbers.insert(numbers.begin(), 1);
    if (numbers.size() != 2) throw InputError("That is not a move. " + instructions(judge.piles()));
    const Size number = numbers[0];
    const Size amount = numbers[1];
    if (number < 1 || number > static_cast<Size>(judge.piles())) {
        throw InputError(
            fmt::format("There is no pile {}. {}", number, instructions(judge.piles())));
    }
    const auto pile = static_cast<std::size_t>(number - 1);
    std::vector<Move> legal = judge.ruleset().moves(position);
    std::erase_if(legal, [&](const Move& move) { return move.pile != pile; });
    if (legal.empty()) {
        throw InputError(fmt::format("Pile {} allows no move; choose another.", number));
    }
    for (const Move& move : legal) {
        if (move.amount == amount) return move;
    }
    throw InputError(fmt::format("You cannot take {}{}; take {}.", amount,
                                 judge.piles() == 1 ? "" : fmt::format(" from pile {}", number),
                                 move_words(legal, 1)));
}

std::string hint(const NimSumJudge& judge, Position position) {
    const std::vector<Move> moves = winning_moves(judge, position);
    if (moves.empty()) return "Hint: no move wins against perfect play, so hope for a mistake.";
    return fmt::format("Hint: to win, take {}.", move_words(moves, judge.piles()));
}

}  // namespace

std::string instructions(std::size_t piles) {
    return fmt::format(
        "Type {}, or hint, or quit.",
        piles == 1 ? "how many to take" : "a pile and how many to take (2 1 takes 1 from pile 2)");
}

std::optional<Move> ask_for_move(const NimSumJudge& judge, Position position, int player) {
    while (const std::optional<std::string> answer = prompt(player)) {
        const std::string word = canonical(*answer);
        if (word == "quit" || word == "q" || word == "exit") break;
        if (word == "hint" || word == "h" || word == "?") {
            print_paragraph(hint(judge, position));
        } else if (word == "help") {
            print_paragraph(instructions(judge.piles()));
        } else if (!word.empty()) {
            try {
                return read_move(judge, position, *answer);
            } catch (const InputError& error) {
                print_paragraph(error.what());
            }
        }
    }
    return std::nullopt;
}

}  // namespace nimsweep::cli
