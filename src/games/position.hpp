#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace nimsweep {

// The number of sticks in a pile.
using Size = std::int64_t;

// The size of each pile, or the numbers that stand for them in a game: see its file.
using Position = std::span<const Size>;

// A move, named in its game's own terms. Ruleset::apply() gives the position after it.
struct Move {
    std::size_t pile = 0;  // From 0.
    int amount = 0;        // What `largest` and `smallest` compare.
    int place = 0;         // Where a pile and an amount leave the move open, what settles it.

    bool operator==(const Move&) const = default;
};

}  // namespace nimsweep
