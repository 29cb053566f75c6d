#include "notation/game.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <type_traits>
#include <vector>

#include "nimsweep/error.hpp"
#include "notation/choice.hpp"
#include "notation/strings.hpp"

namespace nimsweep {
namespace {

// In the order of the enumerators.
constexpr std::array<std::string_view, 3> kPickNames{"smallest", "largest", "random"};
constexpr std::array<std::string_view, 4> kMistakeNames{"smallest", "losing", "random",
                                                        "any-amount"};

template <auto kMember>
std::string part_text(const Policies& policies) {
    const std::string first = name_of(policies[0].*kMember);
    const std::string second = name_of(policies[1].*kMember);
    return first == second ? first : first + ";" + second;
}

template <auto kMember, const auto& kNames>
void read_part(std::string_view text, Policies& policies) {
    const std::vector<std::string_view> names = split(text, ';');
    if (names.size() > policies.size()) {
        throw InputError("give it once for both players, or once for each");
    }
    for (std::size_t player = 0; player < policies.size(); ++player) {
        auto& choice = policies[player].*kMember;
        choice = static_cast<std::remove_reference_t<decltype(choice)>>(
            parse_choice(names[player % names.size()], kNames));
    }
}

}  // namespace

constinit const std::array<PolicyPart, 3> kPolicyParts{{
    {"best", part_text<&Policy::best>, read_part<&Policy::best, kPickNames>},
    {"lost", part_text<&Policy::lost>, read_part<&Policy::lost, kPickNames>},
    {"mistake", part_text<&Policy::mistake>, read_part<&Policy::mistake, kMistakeNames>},
}};

std::size_t parse_exploiter(std::string_view text) {
    text = trim(text);
    if (text != "1" && text != "2") throw InputError("name the player who exploits: 1 or 2");
    return text == "1" ? 0 : 1;
}

std::string name_of(Pick pick) {
    return std::string(kPickNames.at(static_cast<std::size_t>(pick)));
}

std::string name_of(Mistake mistake) {
    return std::string(kMistakeNames.at(static_cast<std::size_t>(mistake)));
}

std::string moves_text(const MoveSet& moves, std::string_view separator) {
    return fmt::format("{}", fmt::join(moves.amounts(), separator));
}

std::string moves_text(std::span<const MoveSet> piles) {
    std::vector<std::string> texts;
    for (const MoveSet& moves : piles) texts.push_back(moves_text(moves, ","));
    return fmt::format("{}", fmt::join(texts, ";"));
}

std::string braced(const MoveSet& moves) {
    constexpr std::size_t kShortestRun = 6;
    const std::vector<int>& amounts = moves.amounts();
    std::vector<std::string> items;
    for (std::size_t first = 0; first < amounts.size();) {
        std::size_t end = first + 1;
        while (end < amounts.size() && amounts[end] == amounts[end - 1] + 1) ++end;
        const bool is_run = end - first >= kShortestRun;
        items.push_back(is_run ? fmt::format("{},...,{}", amounts[first], amounts[end - 1])
                               : std::to_string(amounts[first]));
        first = is_run ? end : first + 1;
    }
    return fmt::format("{{{}}}", fmt::join(items, ","));
}

}  // namespace nimsweep
