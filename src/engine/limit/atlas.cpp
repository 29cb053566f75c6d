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

}  // namespace

std::vector<MoveSet> move_set_family(int largest, int size) {
    if (size > largest) {
        throw InputError(fmt::format("no set has {} different moves up to {}", size, largest));
    }
    double count = 1;
    for (int i = 1; i < size; ++i) count = count * (largest - i) / i;
    if (count > kLargestFamily) {
        throw InputError(fmt::format("that is {:.3g} move sets, and an atlas holds at most {}",
                                     count, grouped(kLargestFamily)));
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

void Verdict::add(const Abilities& abilities, const std::vector<double>& w1,
                  std::optional<double> rate) {
    if (cycle == 0 || !rate || (slowest_rate && *rate > *slowest_rate)) slowest_rate = rate;
    cycle = std::max(cycle, w1.size());

    const std::optional<double> estimate = equation3(abilities);
    const bool in_scope = is_fallible(abilities.p1) && is_fallible(abilities.p2);
    const int better =
        (abilities.p1 > abilities.p2 ? 1 : 0) - (abilities.p1 < abilities.p2 ? 1 : 0);
    std::optional<Abilities>& counterexample = better == 0 ? equals_uneven : weaker_holds;
    for (const double limit : w1) {
        if (estimate) {
            equation3_error = std::max(equation3_error.value_or(0), std::abs(limit - *estimate));
        }
        if (in_scope && favoured(limit) != better && !counterexample) counterexample = abilities;
    }
}

int favoured(double w1) {
    constexpr double kRounding = 1e-12;
    return (w1 > 0.5 + kRounding ? 1 : 0) - (w1 < 0.5 - kRounding ? 1 : 0);
}

}  // namespace nimsweep
