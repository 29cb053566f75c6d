#include "engine/limit/atlas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/limit/long_run.hpp"
#include "nimsweep/error.hpp"
#include "notation/english.hpp"

namespace nimsweep {
namespace {

constexpr std::uint64_t kLargestFamily = 1'000'000;

// The conjectures speak only of abilities strictly between 0 and 1.
bool is_fallible(double ability) {
    return ability > 0 && ability < 1;
}

void add_limits(Verdict& verdict, const Abilities& abilities, const std::vector<double>& w1) {
    verdict.cycle = std::max(verdict.cycle, w1.size());
    if (const std::optional<double> estimate = equation3(abilities)) {
        for (const double limit : w1) {
            verdict.equation3_error =
                std::max(verdict.equation3_error.value_or(0), std::abs(limit - *estimate));
        }
    }
    if (!is_fallible(abilities.p1) || !is_fallible(abilities.p2)) return;

    const int better =
        (abilities.p1 > abilities.p2 ? 1 : 0) - (abilities.p1 < abilities.p2 ? 1 : 0);
    std::optional<bool>& holds =
        better == 0 ? verdict.equal_players_even : verdict.better_player_wins;
    if (holds == false) return;
    holds = std::ranges::all_of(w1, [better](double limit) { return favoured(limit) == better; });
    if (holds == false && (better != 0 || !verdict.counterexample)) {
        verdict.counterexample = abilities;
    }
}

}  // namespace

std::vector<MoveSet> move_set_family(int largest, int size) {
    if (size > largest) {
        throw InputError(fmt::format("no set has {} different moves up to {}", size, largest));
    }
    double count = 1;
    for (int i = 1; i < size; ++i) count = count * (largest - i) / i;
    if (count > kLargestFamily) {
        throw InputError(fmt::format("that is {} move sets, and an atlas holds at most {}",
                                     count_text(count), grouped(kLargestFamily)));
    }
    std::vector<int> amounts(static_cast<std::size_t>(size));
    std::iota(amounts.begin(), amounts.end(), 1);
    std::vector<MoveSet> family;
    while (true) {
        family.emplace_back(amounts);
        // Raise the last move that has room above it, and restart those after it.
        auto move = amounts.end() - 1;
        for (int top = largest; move != amounts.begin() && *move == top; --top) --move;
        if (move == amounts.begin()) return family;
        std::iota(move, amounts.end(), *move + 1);
    }
}

Verdict test_conjectures(const Match& match, std::span<const double> p1, std::span<const double> p2,
                         const std::stop_token& stop) {
    const PeriodicPile pile(match);
    Verdict verdict;
    bool rate_missing = false;
    for (const double first : p1) {
        for (const double second : p2) {
            if (stop.stop_requested()) return {};
            const LongRun long_run(pile, {first, second});
            add_limits(verdict, {first, second}, long_run.cycle());
            const std::optional<double> rate = long_run.rate();
            verdict.slowest_rate = std::max(verdict.slowest_rate, rate);
            rate_missing = rate_missing || !rate;
        }
    }
    // Where other rates can be had, one that is missing is too near 0 to tell.
    if (rate_missing && verdict.slowest_rate == 0.0) verdict.slowest_rate.reset();
    return verdict;
}

int favoured(double w1) {
    constexpr double kRounding = 1e-12;
    return (w1 > 0.5 + kRounding ? 1 : 0) - (w1 < 0.5 - kRounding ? 1 : 0);
}

}  // namespace nimsweep
