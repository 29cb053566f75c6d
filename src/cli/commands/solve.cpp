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
#include "study/bounds.hpp"

namespace nimsweep::cli {
namespace {

constexpr std::uint64_t kMostPositions = 100'000'000;
constexpr double kLargestBoard = 250'000;
constexpr std::string_view kKeyToMoves =
    "A move is written pile:amount, so 1:3 takes 3 from pile 1.";

// The sizes of each pile. Unlike a Grid's, they may lie far beyond what can be swept.
using Axes = std::vector<std::vector<Size>>;

Syntax solve_syntax() {
    return {"solve",
            "Shows who wins each position under perfect play, with its Grundy value and every\n"
            "winning move. A single position is explained. Piles may hold up to 10^18 sticks.",
            "nimsweep solve --moves 1,2,3 --n 0:16",
            join(game_options(), sizes_option(), format_option())};
}

double count_positions(const Axes& axes, std::size_t piles) {
    double positions = 1;
    for (std::size_t i = 0; i < piles; ++i) {
        positions *= static_cast<double>(axes[i % axes.size()].size());
    }
    return positions;
}

Axes read_axes(const Options& options, const Match& match) {
    check_size_count(options, match);
    Axes axes = options.get_all("n", parse_large_sizes);
    const double positions = count_positions(axes, match.ruleset().axes());
    if (positions > kMostPositions) {
        options.refuse("n", fmt::format("that makes {} positions, and solve lists at most {}; "
                                        "nimsweep pattern gives the rule for them all",
                                        count_text(positions), grouped(kMostPositions)));
    }
    while (axes.size() < match.ruleset().axes()) axes.push_back(axes.front());
    return axes;
}

// A judge that reaches every position: by computing up to it, or through the piles' periods.
NimSumJudge judge_for(const Options& options, const Match& match, const Axes& axes) {
    std::vector<Size> computed;
    for (const std::vector<Size>& axis : axes) {
        computed.push_back(std::min(axis.back(), kPeriodSearch));
    }
    NimSumJudge judge(match, computed);
    for (std::size_t i = 0; i < axes.size(); ++i) {
        if (axes[i].back() > computed[i] && !judge.sequence(i).period()) {
            options.refuse(
                "n", fmt::format("{} shows no period up to n = {}, so its pile can be no larger",
                                 braced(judge.moves(i)), size_text(kPeriodSearch)));
        }
    }
    return judge;
}

// Steps to the next position, with the last pile fastest. False after the last one.
bool advance(std::vector<std::size_t>& indices, const Axes& axes) {
    for (std::size_t i = axes.size(); i-- > 0;) {
        if (++indices[i] < axes[i].size()) return true;
        indices[i] = 0;
    }
    return false;
}

// Under misère play it does not tell who wins.
std::optional<int> grundy_value(const NimSumJudge& judge, Position position) {
    if (judge.convention() == Convention::misere) return std::nullopt;
    return judge.nim_sum(position).sum;
}

void print_rows(const NimSumJudge& judge, const Axes& axes, Format format) {
    std::vector<Column> columns;
    for (const std::vector<Size>& axis : axes) {
        columns.push_back(
            {fmt::format("n{}", columns.size() + 1), std::to_string(axis.back()).size()});
    }
    columns.insert(columns.end(), {{"grundy"}, {"winner"}, {"winning_moves"}});
    const bool in_words = format == Format::table && axes.size() == 1;
    if (format == Format::table && !in_words) print(fmt::format("{}\n\n", kKeyToMoves));
    Table table(format, columns);

    std::vector<std::size_t> indices(axes.size());
    std::vector<Size> position(axes.size());
    do {
        for (std::size_t i = 0; i < axes.size(); ++i) {
            position[i] = axes[i][indices[i]];
            table.add(position[i]);
        }
        const std::optional<int> grundy = grundy_value(judge, position);
        grundy ? table.add(*grundy) : table.add("");
        table.add(judge.mover_wins(position) ? 1 : 2);
        const std::vector<Move> moves = winning_moves(judge, position);
        table.add(in_words && !moves.empty() ? "take " + move_words(moves, 1)
                                             : move_codes(moves, " "));
        table.end_row();
    } while (advance(indices, axes));
}

void print_boards(const NimSumJudge& judge, const Axes& axes) {
    print(judge.convention() == Convention::misere
              ? "Player 2 wins at a dot, and Player 1 at a 1.\n"
              : "Grundy values. Player 2 wins at a dot, which stands for 0; Player 1 elsewhere.\n");
    print_board(axes[0], axes[1], [&](Position position) {
        return judge.mover_wins(position)
                   ? std::to_string(grundy_value(judge, position).value_or(1))
                   : ".";
    });
    print(fmt::format("\nPlayer 1's winning moves.\n{}\n", kKeyToMoves));
    print_board(axes[0], axes[1], [&](Position position) {
        const std::vector<Move> moves = winning_moves(judge, position);
        return moves.empty() ? "." : move_codes(moves, ",");
    });
}

int run_solve(const Options& options) {
    const Match match = read_match(options);
    const Format format = read_format(options);
    const Axes axes = read_axes(options, match);
    const NimSumJudge judge = judge_for(options, match, axes);

    const double positions = count_positions(axes, axes.size());
    if (format == Format::table && positions == 1) {
        std::vector<Size> position;
        for (const std::vector<Size>& axis : axes) position.push_back(axis.front());
        explain_position(judge, position);
    } else if (format == Format::table && axes.size() == 2 && positions <= kLargestBoard) {
        print_boards(judge, axes);
    } else {
        print_rows(judge, axes, format);
    }
    return kDone;
}

}  // namespace

Command solve_command() {
    return {"show who wins under perfect play, and how", solve_syntax(), run_solve};
}

}  // namespace nimsweep::cli
