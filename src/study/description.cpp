#include "study/description.hpp"

#include <fmt/format.h>

#include "games/ruleset.hpp"
#include "nimsweep/error.hpp"
#include "notation/axis.hpp"
#include "notation/game.hpp"
#include "notation/strings.hpp"

namespace nimsweep {

std::string Field::text() const {
    return std::visit([](const auto& each) { return fmt::format("{}", each); }, value);
}

std::string Axis::text() const {
    return std::visit(
        [](const auto& axis) {
            if (axis.size() == 1) return fmt::format("{}", axis[0]);
            return fmt::format("{} to {} ({} values)", axis.front(), axis.back(), axis.size());
        },
        values);
}

std::vector<Field> describe(const Match& match) {
    std::vector<Field> fields{{"moves", moves_text(move_sets(match))}};
    if (match.convention() == Convention::misere) fields.push_back({"misere", "true"});
    for (const PolicyPart& part : kPolicyParts) {
        fields.push_back({part.name, part.text(match.policies())});
    }
    return fields;
}

Description describe(const Experiment& experiment) {
    const auto& [match, grid, sampling] = experiment;
    std::vector<Field> fields = describe(match);
    fields.insert(fields.begin(), {"engine", sampling ? "simulate" : "exact"});
    if (sampling) {
        fields.push_back({"games", static_cast<std::int64_t>(sampling->games)});
        fields.push_back({"seed", sampling->seed});
        fields.push_back({"stream_version", static_cast<std::int64_t>(sampling->stream_version)});
    }
    std::vector<Axis> axes{{"p1", "Player 1's ability", grid.p1()},
                           {"p2", "Player 2's ability", grid.p2()}};
    for (std::size_t i = 0; i < grid.sizes().size(); ++i) {
        axes.push_back(
            {size_axis_name(i), fmt::format("sticks in pile {}", i + 1), grid.sizes()[i]});
    }
    return {fields, axes};
}

Match match_from(const std::function<std::optional<std::string>(const char* key)>& text_of) {
    const auto required = [&](const char* key) {
        const std::optional<std::string> text = text_of(key);
        if (!text) throw InputError(fmt::format("its attribute {} is missing", key));
        return *text;
    };
    const std::string moves = required("moves");
    std::vector<MoveSet> piles;
    for (const std::string_view pile : split(moves, ';')) piles.push_back(parse_move_set(pile));
    Policies policies;
    for (const PolicyPart& part : kPolicyParts) part.read(required(part.name), policies);
    return {piles, policies, text_of("misere") ? Convention::misere : Convention::normal};
}

std::optional<Game> as_classic(const Match& match) {
    const std::span<const MoveSet> piles = move_sets(match);
    if (piles.empty()) return std::nullopt;
    Game game({piles.begin(), piles.end()}, match.policies()[0]);
    if (describe(game) != describe(match)) return std::nullopt;
    return game;
}

std::string size_axis_name(std::size_t index) {
    return fmt::format("n{}", index + 1);
}

}  // namespace nimsweep
