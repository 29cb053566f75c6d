// The paper's conjectures, put to the limits of a family of move sets.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "nimsweep/game.hpp"
#include "study/cell.hpp"

namespace nimsweep {

// Every set of `size` moves that holds 1 and has none above `largest`, in lexicographic order.
// Throws InputError if there are none, or too many.
std::vector<MoveSet> move_set_family(int largest, int size);

// What the limits of one move set show over a grid of abilities.
struct Verdict {
    std::size_t cycle = 0;                   // The longest.
    std::optional<double> equation3_error;   // The largest.
    std::optional<double> slowest_rate;      // Empty if any rate is out of reach.
    std::optional<Abilities> weaker_holds;   // The first pair against Conjecture 1.1.
    std::optional<Abilities> equals_uneven;  // The first pair against Conjecture 1.2.

    // Takes in the limit at one more pair.
    void add(const Abilities& abilities, const std::vector<double>& w1, std::optional<double> rate);
};

// +1 if Player 1 wins more than half the games at this limit, -1 if fewer, and 0 if half of them.
int favoured(double w1);

}  // namespace nimsweep
