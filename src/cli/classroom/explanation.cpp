#include "cli/classroom/explanation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/classroom/phrases.hpp"
#include "cli/output/console.hpp"
#include "cli/output/table.hpp"
#include "notation/game.hpp"

namespace nimsweep::cli {
namespace {

// Says how the value of a pile is known, if it was read from the period.
void explain_period(const NimSumJudge& judge, std::size_t pile, Size size) {
    const std::optional<Period>& period = judge.sequence(pile).period();
    constexpr Size kPlainlyComputed = 100;
    if (!period || size < std::max(kPlainlyComputed, judge.sequence(pile).classes())) return;
    print_paragraph(fmt::format(
        "The values of {} repeat every {} from n = {}, so {} has the value of {}.",
        braced(judge.moves(pile)), sticks_text(period->length), size_text(period->start),
        size_text(size), size_text(period->start + (size - period->start) % period->length)));
}

// Equation 1 of the paper.
void explain_one_pile(const NimSumJudge& judge, Position position) {
    const Size size = position.front();
    const GrundySequence& sequence = judge.sequence(0);
    print("The answer rests on the smaller piles that one move can leave:\n\n");
    Table table(Format::table, {{"take"},
                                {"leaves", std::to_string(size).size()},
                                {"grundy"},
                                {"Player 2, moving next,"}});
    for (const Move& move : judge.ruleset().moves(position)) {
        const int value = sequence.value(size - move.amount);
        table.add(move.amount).add(size - move.amount).add(value);
        table.add(value == 0 ? "loses" : "wins").end_row();
    }
    print("\n");
    print_paragraph(fmt::format(
        "The Grundy value of {} is {}, the least number that is missing from the grundy column.",
        size_text(size), sequence.value(size)));
    explain_period(judge, 0, size);
}

void explain_one_misere_pile(const NimSumJudge& judge, Position position) {
    print("The answer rests on the smaller piles that one move can leave:\n\n");
    Table table(
        Format::table,
        {{"take"}, {"leaves", std::to_string(position[0]).size()}, {"Player 2, moving next,"}});
    for (const Move& move : judge.ruleset().moves(position)) {
        const std::vector<Size> after = judge.ruleset().after(position, move);
        table.add(move.amount)
            .add(after[0])
            .add(judge.mover_wins(after) ? "wins" : "loses")
            .end_row();
    }
}

// Equation 2 of the paper.
void explain_piles(const NimSumJudge& judge, Position position) {
    const std::size_t width = std::to_string(std::ranges::max(position)).size();
    Table table(Format::table, {{"pile"}, {"sticks", width}, {"grundy"}, {"moves"}});
    std::vector<int> values;
    for (std::size_t i = 0; i < judge.piles(); ++i) {
        values.push_back(judge.sequence(i).value(position[i]));
        table.add(i + 1).add(position[i]).add(values.back());
        table.add(braced(judge.moves(i))).end_row();
    }
    print("\n");
    for (std::size_t i = 0; i < judge.piles(); ++i) explain_period(judge, i, position[i]);
    const int sum = judge.nim_sum(position).sum;
    if (judge.convention() == Convention::misere) {
        print_paragraph(fmt::format("These are the values of normal play, and {} = {}. {}",
                                    fmt::join(values, " XOR "), sum, kMisereRule));
    } else {
        print_paragraph(fmt::format("The Grundy value of the position is {} = {}.",
                                    fmt::join(values, " XOR "), sum));
        print(sum == 0 ? "Any move makes it other than 0, and Player 2 can then restore the 0.\n"
                       : "A move wins if it makes that 0:\n");
    }
    for (const Move& move : winning_moves(judge, position)) {
        std::vector<int> after = values;
        after[move.pile] = judge.sequence(move.pile).value(position[move.pile] - move.amount);
        print_paragraph(
            fmt::format("  taking {} gives {} = {}", move_words({&move, 1}, judge.piles()),
                        fmt::join(after, " XOR "), sum ^ values[move.pile] ^ after[move.pile]),
            "    ");
    }
}

}  // namespace

void explain_position(const NimSumJudge& judge, Position position) {
    const bool misere = judge.convention() == Convention::misere;
    if (judge.ruleset().moves(position).empty()) {
        print(fmt::format("Player {} wins: Player 1 has no legal move.{}\n",
                          winner_at_end(judge.convention(), 0) + 1,
                          misere ? "" : " The Grundy value is 0."));
        return;
    }
    const std::vector<Move> moves = winning_moves(judge, position);
    print_paragraph(moves.empty() ? "Player 2 wins, whatever Player 1 takes."
                                  : fmt::format("Player 1 wins, by taking {}.",
                                                move_words(moves, judge.piles())));
    print("\n");
    if (judge.piles() > 1) {
        explain_piles(judge, position);
    } else if (misere) {
        explain_one_misere_pile(judge, position);
    } else {
        explain_one_pile(judge, position);
    }
}

}  // namespace nimsweep::cli
