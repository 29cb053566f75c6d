#include "cli/options/game.hpp"

#include <fmt/format.h>

#include <utility>

#include "cli/options/values.hpp"
#include "notation/axis.hpp"
#include "notation/english.hpp"
#include "notation/game.hpp"
#include "notation/number.hpp"
#include "study/bounds.hpp"

namespace nimsweep::cli {
namespace {

std::uint64_t parse_pile_count(std::string_view text) {
    return parse_count(text, 1, kMaxPiles);
}

}  // namespace

std::vector<Option> pile_options() {
    return {
        {"moves", "SET", "the amounts that may be taken, such as 1,2,3; once for each pile", true},
        {"piles", "K", "repeat a single move set for K piles, up to 16"}};
}

std::vector<Option> policy_options() {
    return {
        {"best", "PICK",
         "the move on form, among those that win: largest (default), smallest or random"},
        {"lost", "PICK", "the move on form when none wins: smallest (default), largest or random"},
        {"mistake", "RULE",
         "the move when not on form: smallest (default), losing, random or any-amount"}};
}

std::vector<Option> ability_options() {
    return {{"p1", "ABILITIES",
             "Player 1's chance of being on form, such as 0.9 or 90% or 0.1:0.9:0.1"},
            {"p2", "ABILITIES", "the same for Player 2"}};
}

Option sizes_option() {
    return {"n", "SIZES",
            "pile sizes, such as 4,8 or 1:300 or 10:100:10; once for all piles, or once for each",
            true};
}

std::vector<Option> grid_options() {
    return join(sizes_option(), ability_options());
}

Option format_option() {
    return {"format", "FORMAT", "table (default) or csv"};
}

Policy read_policy(const Options& options, std::size_t player) {
    const auto read = [&](const std::string& name, const auto& parse, auto usual) {
        if (!options.has(name)) return usual;
        const auto choices = options.get_all(name, parse);
        if (choices.size() > 2) {
            options.refuse(name, "give it once for both players, or once for each");
        }
        return choices[player % choices.size()];
    };
    const Policy usual;
    return {read("best", parse_pick, usual.best), read("lost", parse_pick, usual.lost),
            read("mistake", parse_mistake, usual.mistake)};
}

Game read_game(const Options& options) {
    if (options.count("moves") > kMaxPiles) {
        options.refuse("moves", fmt::format("a game has at most {} piles, not {}", kMaxPiles,
                                            options.count("moves")));
    }
    std::vector<MoveSet> sets = options.get_all("moves", parse_move_set);
    const std::uint64_t piles = options.get_or("piles", parse_pile_count, sets.size());
    if (sets.size() > 1 && piles != sets.size()) {
        options.refuse("piles", fmt::format("--moves is given for {} piles; give it once, or leave "
                                            "--piles out",
                                            sets.size()));
    }
    sets.resize(piles, MoveSet(sets.front()));
    return Game(std::move(sets), read_policy(options));
}

void check_size_count(const Options& options, const Game& game) {
    const std::size_t given = options.count("n");
    if (given > 1 && given != game.piles().size()) {
        options.refuse("n",
                       fmt::format("given {} times for {}; give --n once for all piles or once "
                                   "for each, and add piles with --piles or --moves",
                                   given, counted(game.piles().size(), "pile")));
    }
}

Grid read_grid(const Options& options, const Game& game) {
    check_size_count(options, game);
    std::vector<std::vector<int>> sizes = options.get_all("n", parse_sizes);
    std::vector<double> p1 = options.get("p1", parse_abilities);
    std::vector<double> p2 = options.get("p2", parse_abilities);

    const std::size_t piles = game.piles().size();
    auto cells = static_cast<double>(p1.size() * p2.size());
    for (std::size_t i = 0; i < piles; ++i) {
        cells *= static_cast<double>(sizes[i % sizes.size()].size());
    }
    try {
        check_cell_count(cells);
    } catch (const InputError& error) {
        options.refuse("n", error.what());
    }
    sizes.reserve(piles);
    while (sizes.size() < piles) sizes.push_back(sizes.front());
    return {std::move(p1), std::move(p2), std::move(sizes)};
}

Format read_format(const Options& options) {
    return options.get_or("format", parse_format, Format::table);
}

}  // namespace nimsweep::cli
