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
    std::vector<Option> policy = policy_options();
    for (Option& option : policy) option.repeats = true;
    return {"play",
            "Plays a game in the terminal, or replays one from a pipe. Give --best, --lost and\n"
            "--mistake once for both players, or once for each.",
            "nimsweep play --moves 1,2,3 --n 21 --p2 80%", join(pile_options(), own, policy)};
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

struct Player {
    int number;
    std::optional<double> ability;  // Nothing for a person.
    PileTables rules;               // With this player's policy.
};

// The standard fixes this generator's output but not its distributions', so none of those is used.
Move computer_move(const PileTables& rules, double ability, Position position,
                   std::mt19937_64& luck) {
    const double draw = static_cast<double>(luck() >> 11) * 0x1p-53;
    return rules.choose(position, draw < ability ? Form::on_form : Form::mistake,
                        [&](int, int count) {
                            return static_cast<int>(luck() % static_cast<std::uint64_t>(count));
                        });
}

void draw_piles(const PileTables& rules, Position position) {
    constexpr Size kMostDrawn = 40;
    constexpr Size kBundle = 5;
    const std::size_t digits = std::to_string(std::ranges::max(position)).size();
    print("\n");
    for (std::size_t i = 0; i < rules.piles(); ++i) {
        std::string sticks;
        for (Size stick = 0; stick < std::min(position[i], kMostDrawn); ++stick) {
            sticks += stick % kBundle == 0 ? " |" : "|";
        }
        const std::string label =
            rules.piles() == 1 ? "Sticks"
                               : fmt::format("Pile {} {}", i + 1, braced(rules.pile(i).moves()));
        print(fmt::format("  {}: {:>{}}{}{}\n", label, position[i], digits, sticks,
                          position[i] > kMostDrawn ? " ..." : ""));
    }
}

void introduce(const std::array<Player, 2>& players, std::uint64_t seed) {
    const PileTables& rules = players[0].rules;
    const auto is_person = [](const Player& player) { return !player.ability; };
    print_paragraph(fmt::format("Take turns to remove sticks from {}. Whoever cannot move loses.",
                                rules.piles() == 1
                                    ? "the pile, by an amount in " + braced(rules.pile(0).moves())
                                    : "one pile, by an amount in its set"));
    for (const Player& player : players) {
        print(fmt::format("Player {} is {}.\n", player.number,
                          player.ability
                              ? fmt::format("the computer, at ability {:g}%", 100 * *player.ability)
                              : "a person"));
    }
    if (!std::ranges::all_of(players, is_person)) {
        print(fmt::format("With --seed {} the computer has the same luck again.\n", seed));
    }
    if (std::ranges::any_of(players, is_person)) print_paragraph(instructions(rules.piles()));
}

void announce(const Player& player, const Move& move) {
    const std::vector<int>& allowed = player.rules.pile(move.pile).moves().amounts();
    print(fmt::format(
        "Player {} takes {}{}.\n", player.number, move_words({&move, 1}, player.rules.piles()),
        std::ranges::binary_search(allowed, move.amount) ? ""
                                                         : ", as only an any-amount mistake can"));
}

// What to say afterwards of a move, if it threw away a win.
std::optional<std::string> criticism(const Player& player, Position before, const Move& move) {
    const PileTables& rules = player.rules;
    std::vector<Size> after(before.begin(), before.end());
    after[move.pile] -= move.amount;
    if (rules.nim_sum(before) == 0 || rules.nim_sum(after) == 0) return std::nullopt;
    return fmt::format("Player {} faced {} and took {}; taking {} would have won.", player.number,
                       rules.piles() == 1 ? sticks_text(before.front())
                                          : fmt::format("({})", fmt::join(before, ", ")),
                       move_words({&move, 1}, rules.piles()),
                       move_words(winning_moves(rules, before), rules.piles()));
}

// Plays to the end, or until a person leaves. Returns a remark on each move that threw away a win.
std::vector<std::string> play_game(const std::array<Player, 2>& players, std::vector<Size> position,
                                   std::uint64_t seed) {
    std::mt19937_64 luck(seed);
    std::vector<std::string> remarks;
    for (std::size_t turn = 0;; ++turn) {
        const Player& mover = players.at(turn % 2);
        draw_piles(mover.rules, position);
        if (!mover.rules.survey(position).can_move) {
            print(fmt::format("Player {} cannot move. Player {} wins.\n", mover.number,
                              3 - mover.number));
            return remarks;
        }
        const std::optional<Move> move =
            mover.ability ? computer_move(mover.rules, *mover.ability, position, luck)
                          : ask_for_move(mover.rules, position, mover.number);
        if (!move) {
            print("The game is left unfinished.\n");
            return remarks;
        }
        announce(mover, *move);
        if (const std::optional<std::string> remark = criticism(mover, position, *move)) {
            remarks.push_back(fmt::format("  Move {}: {}", turn + 1, *remark));
        }
        position[move->pile] -= move->amount;
    }
}

int run_play(const Options& options) {
    const Game game = read_game(options);
    check_size_count(options, game);
    std::vector<Size> start = options.get_all("n", parse_start);
    start.resize(game.piles().size(), Size{start.front()});
    const std::uint64_t seed = options.get_or("seed", parse_seed, fresh_seed());
    const std::array players{
        Player{1, options.get_or("p1", parse_player, std::nullopt), PileTables(game, start)},
        Player{2, options.get_or("p2", parse_player, 1.0),
               PileTables(Game(game.piles(), read_policy(options, 1)), start)}};

    introduce(players, seed);
    const std::vector<std::string> remarks = play_game(players, start, seed);
    print(remarks.empty() ? "\nNo move threw away a win.\n" : "\nMoves that threw away a win:\n");
    for (const std::string& remark : remarks) print_paragraph(remark, "    ");
    return kDone;
}

}  // namespace

Command play_command() {
    return {"play a game in the terminal", play_syntax(), run_play};
}

}  // namespace nimsweep::cli
