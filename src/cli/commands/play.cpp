// nimsweep play: a game in the terminal, between people, computers or one of each.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <random>

#include "cli/classroom/phrases.hpp"
#include "cli/classroom/prompt.hpp"
#include "cli/command.hpp"
#include "cli/options/game.hpp"
#include "cli/output/console.hpp"
#include "notation/axis.hpp"
#include "notation/game.hpp"
#include "notation/number.hpp"
#include "notation/strings.hpp"

namespace nimsweep::cli {
namespace {

Syntax play_syntax() {
    const std::vector<Option> own{
        {"n", "SIZE", "the sticks in a pile; once for all piles, or once for each", true},
        {"p1", "WHO", "Player 1: person (default), or the computer's ability, such as 0.9 or 90%"},
        {"p2", "WHO", "Player 2, likewise; by default the computer at 100%"},
        {"seed", "SEED", "repeat the computer's luck; by default it is new in each game"}};
    return {"play", "Plays a game in the terminal, or replays one from a pipe.",
            "nimsweep play --moves 1,2,3 --n 21 --p2 80%",
            join(game_options(), own, policy_options())};
}

// The computer's ability, or nothing for a person.
std::optional<double> parse_player(std::string_view text) {
    const std::string word = canonical(text);
    if (word == "person" || word == "human") return std::nullopt;
    if (word == "computer") return 1.0;
    if (word.find_first_of("0123456789") == std::string::npos) {
        throw InputError("a player is person, or the computer's ability, such as 0.9 or 90%");
    }
    return parse_ability(text);
}

Size parse_start(std::string_view text) {
    const std::vector<int> sizes = parse_sizes(text);
    if (sizes.size() > 1) {
        throw InputError("a pile starts at one size; for several piles, give --n once for each");
    }
    return sizes.front();
}

// Short enough to copy from the screen.
std::uint64_t fresh_seed() {
    return std::random_device()() % 1'000'000;
}

struct Seat {
    int number;
    std::optional<double> ability;  // Nothing for a person.
    Playbook playbook;

    bool is_person() const { return !ability; }
    bool has_luck() const {
        const auto draws = [this](Standing standing) {
            return playbook.at(Form::on_form, standing).pick == Pick::random;
        };
        return ability && (*ability < 1 || std::ranges::any_of(kStandings, draws));
    }
};

// The standard fixes this generator's output but not its distributions', so none of those is used.
Move computer_move(const Seat& computer, const Turn& options, std::mt19937_64& luck) {
    const double draw = static_cast<double>(luck() >> 11) * 0x1p-53;
    return draw_move(
        options, computer.playbook, draw < computer.ability ? Form::on_form : Form::mistake,
        [&](int count) { return static_cast<int>(luck() % static_cast<std::uint64_t>(count)); });
}

void draw_piles(const NimSumJudge& judge, Position position) {
    constexpr Size kMostDrawn = 40;
    constexpr Size kBundle = 5;
    const std::size_t digits = std::to_string(std::ranges::max(position)).size();
    print("\n");
    for (std::size_t i = 0; i < judge.piles(); ++i) {
        std::string sticks;
        for (Size stick = 0; stick < std::min(position[i], kMostDrawn); ++stick) {
            sticks += stick % kBundle == 0 ? " |" : "|";
        }
        const std::string label = judge.piles() == 1
                                      ? "Sticks"
                                      : fmt::format("Pile {} {}", i + 1, braced(judge.moves(i)));
        print(fmt::format("  {}: {:>{}}{}{}\n", label, position[i], digits, sticks,
                          position[i] > kMostDrawn ? " ..." : ""));
    }
}

void introduce(const NimSumJudge& judge, const std::array<Seat, 2>& players, std::uint64_t seed) {
    print_paragraph(fmt::format("Take turns to remove sticks from {}. {}",
                                judge.piles() == 1
                                    ? "the pile, by an amount in " + braced(judge.moves(0))
                                    : "one pile, by an amount in its set",
                                ending_rule(judge.convention())));
    for (const Seat& player : players) {
        print(fmt::format(
            "Player {} is {}.\n", player.number,
            player.ability ? fmt::format("the computer, at ability {:.12g}%", 100 * *player.ability)
                           : "a person"));
    }
    if (std::ranges::any_of(players, &Seat::has_luck)) {
        print(fmt::format("With --seed {} the computer has the same luck again.\n", seed));
    }
    print_paragraph(
        std::ranges::any_of(players, &Seat::is_person)
            ? instructions(judge.piles())
            : "To play against the computer yourself, give --p1 person or --p2 person.");
}

void announce(const NimSumJudge& judge, const Seat& player, const Move& move) {
    const std::vector<int>& allowed = judge.moves(move.pile).amounts();
    print(fmt::format(
        "Player {} takes {}{}.\n", player.number, move_words({&move, 1}, judge.piles()),
        std::ranges::binary_search(allowed, move.amount) ? ""
                                                         : ", as only an any-amount mistake can"));
}

// What to say afterwards of a move, if it threw away a win.
std::optional<std::string> criticism(const NimSumJudge& judge, const Seat& player, Position before,
                                     const Move& move) {
    if (!judge.mover_wins(before) || !judge.mover_wins(judge.ruleset().after(before, move)))
        return std::nullopt;
    return fmt::format("Player {} faced {} and took {}; taking {} would have won.", player.number,
                       judge.piles() == 1 ? sticks_text(before.front())
                                          : fmt::format("({})", fmt::join(before, ", ")),
                       move_words({&move, 1}, judge.piles()),
                       move_words(winning_moves(judge, before), judge.piles()));
}

// Plays to the end, or until a person leaves. Returns a remark on each move that threw away a win.
std::vector<std::string> play_game(const NimSumJudge& judge, const std::array<Seat, 2>& players,
                                   std::vector<Size> position, std::uint64_t seed) {
    std::mt19937_64 luck(seed);
    std::vector<std::string> remarks;
    for (std::size_t made = 0;; ++made) {
        const Seat& mover = players.at(made % 2);
        draw_piles(judge, position);
        const Turn options = turn(mover.playbook, judge, position);
        if (options.is_over()) {
            print(fmt::format("Player {} cannot move. Player {} wins.\n", mover.number,
                              winner_at_end(judge.convention(), made % 2) + 1));
            return remarks;
        }
        const std::optional<Move> move = mover.ability
                                             ? computer_move(mover, options, luck)
                                             : ask_for_move(judge, position, mover.number);
        if (!move) {
            print("The game is left unfinished.\n");
            return remarks;
        }
        announce(judge, mover, *move);
        if (const std::optional<std::string> remark = criticism(judge, mover, position, *move)) {
            remarks.push_back(fmt::format("  Move {}: {}", made + 1, *remark));
        }
        judge.ruleset().apply(*move, position);
    }
}

int run_play(const Options& options) {
    const Match match = read_match(options);
    check_size_count(options, match);
    std::vector<Size> start = options.get_all("n", parse_start);
    start.resize(match.ruleset().axes(), Size{start.front()});
    const std::uint64_t seed = options.get_or("seed", parse_seed, fresh_seed());
    const auto [first, second] = playbooks(match);
    const std::array players{Seat{1, options.get_or("p1", parse_player, std::nullopt), first},
                             Seat{2, options.get_or("p2", parse_player, 1.0), second}};
    const NimSumJudge judge(match, start);

    introduce(judge, players, seed);
    const std::vector<std::string> remarks = play_game(judge, players, start, seed);
    print(remarks.empty() ? "\nNo move threw away a win.\n" : "\nMoves that threw away a win:\n");
    for (const std::string& remark : remarks) print_paragraph(remark, "    ");
    if (!judge.mover_wins(start)) print("The start was lost for Player 1, against perfect play.\n");
    return kDone;
}

}  // namespace

Command play_command() {
    return {"play a game in the terminal", play_syntax(), run_play};
}

}  // namespace nimsweep::cli
