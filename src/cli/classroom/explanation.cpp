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
void explain_period(const Pile& pile, Size size) {
    const std::optional<Period>& period = pile.sequence().period();
    constexpr Size kPlainlyComputed = 100;
    if (!period || size < std::max(kPlainlyComputed, pile.sequence().classes())) return;
    print_paragraph(fmt::format(
        "The values of {} repeat every {} from n = {}, so {} has the value of {}.",
        braced(pile.moves()), sticks_text(period->length), size_text(period->start),
        size_text(size), size_text(period->start + (size - period->start) % period->length)));
}

// Equation 1 of the paper.
void explain_one_pile(const PileTables& rules, Position position) {
    const Size size = position.front();
    const GrundySequence& sequence = rules.pile(0).sequence();
    print("The answer rests on the smaller piles that one move can leave:\n\n");
    Table table(Format::table, {{"take"},
                                {"leaves", std::to_string(size).size()},
                                {"grundy"},
                                {"Player 2, moving next,"}});
    for (const Move& move : rules.list_moves(rules.survey(position).legal)) {
        const int value = sequence.value(size - move.amount);
        table.add(move.amount).add(size - move.amount).add(value);
        table.add(value == 0 ? "loses" : "wins").end_row();
    }
    print("\n");
    print_paragraph(fmt::format(
        "The Grundy value of {} is {}, the least number that is missing from the grundy column.",
        size_text(size), sequence.value(size)));
    explain_period(rules.pile(0), size);
}

// Equation 2 of the paper.
void explain_piles(const PileTables& rules, Position position) {
    const std::size_t width = std::to_string(std::ranges::max(position)).size();
    Table table(Format::table, {{"pile"}, {"sticks", width}, {"grundy"}, {"moves"}});
    std::vector<int> values;
    for (std::size_t i = 0; i < rules.piles(); ++i) {
        values.push_back(rules.pile(i).sequence().value(position[i]));
        table.add(i + 1).add(position[i]).add(values.back());
        table.add(braced(rules.pile(i).moves())).end_row();
    }
    print("\n");
    for (std::size_t i = 0; i < rules.piles(); ++i) explain_period(rules.pile(i), position[i]);
    const int sum = rules.nim_sum(position);
    print_paragraph(fmt::format("The Grundy value of the position is {} = {}.",
                                fmt::join(values, " XOR "), sum));
    print(sum == 0 ? "Any move makes it other than 0, and Player 2 can then restore the 0.\n"
                   : "A move wins if it makes that 0:\n");
    for (const Move& move : winning_moves(rules, position)) {
        std::vector<int> after = values;
        after[move.pile] =
            rules.pile(move.pile).sequence().value(position[move.pile] - move.amount);
        print_paragraph(
            fmt::format("  taking {} gives {} = 0", move_words({&move, 1}, rules.piles()),
                        fmt::join(after, " XOR ")),
            "    ");
    }
}

}  // namespace

void explain_position(const PileTables& rules, Position position) {
    if (!rules.survey(position).can_move) {
        print("Player 2 wins: Player 1 has no legal move. The Grundy value is 0.\n");
        return;
    }
    const std::vector<Move> moves = winning_moves(rules, position);
    print_paragraph(moves.empty() ? "Player 2 wins, whatever Player 1 takes."
                                  : fmt::format("Player 1 wins, by taking {}.",
                                                move_words(moves, rules.piles())));
    print("\n");
    if (rules.piles() == 1) {
        explain_one_pile(rules, position);
    } else {
        explain_piles(rules, position);
    }
}

}  // namespace nimsweep::cli
