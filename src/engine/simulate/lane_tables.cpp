#include "engine/simulate/lane_tables.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "engine/simulate/lockstep.hpp"

namespace nimsweep {
namespace {

constexpr Size kByteMax = 255;
constexpr Size kLongestPeriod = 128;  // So that a phase plus the period fits in a byte.
// With more shuffles for each pile and turn, narrow vectors lose to the plain kernel.
constexpr std::size_t kMostShufflesPerPile = 128;

template <class Entry>
ByteTable tabulate(std::size_t size, const Entry& entry) {
    ByteTable table(divide_up(size, 16));
    for (std::size_t i = 0; i < size; ++i) {
        table[i / 16].bytes[i % 16] = static_cast<std::uint8_t>(entry(i));
    }
    return table;
}

struct Classes {
    Size first_repeating;
    Size period;  // 0 where each size is its own class.
    Size count;
};

// The shorter of two ways to number a pile's classes in a byte: by phase, or by size.
std::optional<Classes> number_classes(const Pile& pile, Size largest_size) {
    const Size largest_move = pile.moves().largest();
    if (largest_move > kByteMax) return std::nullopt;
    if (const auto& period = pile.sequence().period()) {
        const Size first = pile.sequence().first_repeating();
        const Size length = (largest_move + period->length - 1) / period->length * period->length;
        const Size count = first + length;
        if (length <= kLongestPeriod && count + largest_move <= kByteMax && count <= largest_size) {
            return Classes{first, length, count};
        }
    }
    if (largest_size > kByteMax) return std::nullopt;
    return Classes{kByteMax, 0, largest_size + 1};
}

LanePile tabulate_pile(const Pile& pile, const Classes& classes) {
    const auto value = [&](std::size_t size) {
        return pile.sequence().value(static_cast<Size>(size));
    };
    const auto count = static_cast<std::size_t>(classes.count);
    LanePile result{static_cast<std::uint8_t>(classes.first_repeating),
                    static_cast<std::uint8_t>(classes.period),
                    static_cast<std::uint8_t>(pile.moves().smallest()),
                    tabulate(count, value),
                    {}};
    for (const int move : pile.moves().amounts()) {
        const auto amount = static_cast<std::size_t>(move);
        result.changes.push_back(tabulate(count, [&](std::size_t size) {
            return size < amount ? 0 : value(size) ^ value(size - amount);
        }));
    }
    return result;
}

std::vector<RankedOption> rank_options(const std::vector<Move>& options, Pick pick) {
    std::vector<RankedOption> ranked;
    for (auto option = static_cast<std::uint32_t>(options.size()); option-- > 0;) {
        ranked.push_back({option, option * 0x01010101U});
    }
    // Stable, so that among equal amounts the first pile stays last, and wins.
    std::ranges::stable_sort(ranked, {}, [&](const RankedOption& each) {
        return options[each.option].amount * (pick == Pick::largest ? 1 : -1);
    });
    return ranked;
}

void tabulate_policy(const Policy& policy, LaneTables& tables) {
    tables.rule_numbers = tabulate(kForms.size() * kStandings.size(), [&](std::size_t situation) {
        const Rule rule = rule_for(policy, kForms.at(situation / 3), kStandings.at(situation % 3));
        const auto number = std::ranges::find(tables.rules, rule) - tables.rules.begin();
        if (number == std::ssize(tables.rules)) tables.rules.push_back(rule);
        return number;
    });
    tables.tells_secure_from_won = std::ranges::any_of(kForms, [&](Form form) {
        return rule_for(policy, form, Standing::won) != rule_for(policy, form, Standing::secure);
    });
    tables.draws = draws_per_turn(policy);
}

}  // namespace

std::optional<LaneTables> make_lane_tables(const Rules& rules, Position largest) {
    LaneTables tables;
    tables.turns_between_refills = std::numeric_limits<std::uint64_t>::max();
    std::vector<Move> options;
    std::size_t shuffles = 0;
    for (std::size_t i = 0; i < rules.piles(); ++i) {
        const MoveSet& moves = rules.pile(i).moves();
        const std::optional<Classes> classes = number_classes(rules.pile(i), largest[i]);
        if (!classes) return std::nullopt;
        tables.piles.push_back(tabulate_pile(rules.pile(i), *classes));
        for (const int amount : moves.amounts()) options.push_back({i, amount});
        shuffles += (moves.amounts().size() + 1) * tables.piles.back().values.size();
        if (largest[i] > kByteMax) {
            const auto turns = (kByteMax - classes->count) / moves.largest();
            tables.turns_between_refills =
                std::min(tables.turns_between_refills, static_cast<std::uint64_t>(turns));
        }
    }
    if (options.size() > kMaxOptions || shuffles > kMostShufflesPerPile * rules.piles()) {
        return std::nullopt;
    }
    tables.options = options.size();
    tables.option_piles = tabulate(options.size(), [&](std::size_t i) { return options[i].pile; });
    tables.option_amounts =
        tabulate(options.size(), [&](std::size_t i) { return options[i].amount; });
    tables.largest_moves =
        tabulate(rules.piles(), [&](std::size_t i) { return rules.pile(i).moves().largest(); });
    tables.towards_smallest = rank_options(options, Pick::smallest);
    tables.towards_largest = rank_options(options, Pick::largest);
    tabulate_policy(rules.policy(), tables);
    return tables;
}

}  // namespace nimsweep
