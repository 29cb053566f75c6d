// nimsweep solve: who wins each position under perfect play, and with which moves.
#include <fmt/format.h>

#include <algorithm>

#include "cli/classroom/board.hpp"
#include "cli/classroom/explanation.hpp"
#include "cli/classroom/phrases.hpp"
#include "cli/command.hpp"
#include "cli/options/game.hpp"
#include "cli/output/console.hpp"
#include "notation/axis.hpp"
#include "notation/english.hpp"
#include "notation/game.hpp"

namespace nimsweep::cli {
namespace {

constexpr std::uint64_t kMostPositions = 100'000'000;
constexpr double kLargestBoard = 250'000;

// The sizes of each pile. Unlike a Grid's, they may lie far beyond what can be swept.
using Axes = std::vector<std::vector<Size>>;

Syntax solve_syntax() {
    return {"solve",
            "Shows who wins each position under perfect play, with its Grundy value and every\n"
            "winning move. A single position is explained. Piles may hold up to 10^18 sticks.",
            "nimsweep solve --moves 1,2,3 --n 0:16",
            join(pile_options(), sizes_option(), format_option())};
}

double count_positions(const Axes& axes, std::size_t piles) {
    double positions = 1;
    for (std::size_t i = 0; i < piles; ++i) {
        positions *= static_cast<double>(axes[i % axes.size()].size());
    }
    return positions;
}

Axes read_axes(const Options& options, const Game& game) {
    check_size_count(options, game);
    Axes axes = options.get_all("n", parse_large_sizes);
    const double positions = count_positions(axes, game.piles().size());
    if (positions > kMostPositions) {
        options.refuse("n", fmt::format("that makes {:.3g} positions, and solve lists at most {}; "
                                        "nimsweep pattern gives the rule for them all",
                                        positions, grouped(kMostPositions)));
    }
    while (axes.size() < game.piles().size()) axes.push_back(axes.front());
    return axes;
}

// Tables that reach every position: by computing up to it, or through the piles' periods.
PileTables rules_for(const Options& options, const Game& game, const Axes& axes) {
    std::vector<Size> computed;
    for (const std::vector<Size>& axis : axes) {
        computed.push_back(std::min(axis.back(), kPeriodSearch));
    }
    PileTables rules(game, computed);
    for (std::size_t i = 0; i < axes.size(); ++i) {
        if (axes[i].back() > computed[i] && !rules.pile(i).sequence().period()) {
            options.refuse(
                "n", fmt::format("{} shows no period up to n = {}, so its pile can be no larger",
                                 braced(game.piles()[i]), size_text(kPeriodSearch)));
        }
    }
    return rules;
}

// Steps to the next position, with the last pile fastest. False after the last one.
bool advance(std::vector<std::size_t>& indices, const Axes& axes) {
    for (std::size_t i = axes.size(); i-- > 0;) {
        if (++indices[i] < axes[i].size()) return true;
        indices[i] = 0;
    }
    return false;
}

void print_rows(const PileTables& rules, const Axes& axes, Format format) {
    std::vector<Column> columns;
    for (const std::vector<Size>& axis : axes) {
        columns.push_back(
            {fmt::format("n{}", columns.size() + 1), std::to_string(axis.back()).size()});
    }
    columns.insert(columns.end(), {{"grundy"}, {"winner"}, {"winning_moves"}});
    Table table(format, columns);

    const bool in_words = format == Format::table && axes.size() == 1;
    std::vector<std::size_t> indices(axes.size());
    std::vector<Size> position(axes.size());
    do {
        for (std::size_t i = 0; i < axes.size(); ++i) {
            position[i] = axes[i][indices[i]];
            table.add(position[i]);
        }
        const int sum = rules.nim_sum(position);
        const std::vector<Move> moves = winning_moves(rules, position);
        table.add(sum).add(winner(sum));
        table.add(in_words && sum != 0 ? "take " + move_words(moves, 1) : move_codes(moves, " "));
        table.end_row();
    } while (advance(indices, axes));
    if (format == Format::table && !in_words) print("\nA move is written pile:amount.\n");
}

void print_boards(const PileTables& rules, const Axes& axes) {
    print("Grundy values. Player 2 wins at a dot, which stands for 0; Player 1 elsewhere.\n");
    print_board(axes[0], axes[1], [&](Position position) {
        const int sum = rules.nim_sum(position);
        return sum == 0 ? "." : std::to_string(sum);
    });
    print("\nPlayer 1's winning moves, each as pile:amount.\n");
    print_board(axes[0], axes[1], [&](Position position) {
        const std::vector<Move> moves = winning_moves(rules, position);
        return moves.empty() ? "." : move_codes(moves, ",");
    });
}

int run_solve(const Options& options) {
    const Game game = read_game(options);
    const Format format = read_format(options);
    const Axes axes = read_axes(options, game);
    const PileTables rules = rules_for(options, game, axes);

    const double positions = count_positions(axes, axes.size());
    if (format == Format::table && positions == 1) {
        std::vector<Size> position;
        for (const std::vector<Size>& axis : axes) position.push_back(axis.front());
        explain_position(rules, position);
    } else if (format == Format::table && axes.size() == 2 && positions <= kLargestBoard) {
        print_boards(rules, axes);
    } else {
        print_rows(rules, axes, format);
    }
    return kDone;
}

}  // namespace

Command solve_command() {
    return {"show who wins under perfect play, and how", solve_syntax(), run_solve};
}

}  // namespace nimsweep::cli
