#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace nimsweep {

// The number of sticks in a pile.
using Size = std::int64_t;

// The size of each pile.
using Position = std::span<const Size>;

struct Move {
    std::size_t pile = 0;  // From 0.
    int amount = 0;

    bool operator==(const Move&) const = default;
};

}  // namespace nimsweep
