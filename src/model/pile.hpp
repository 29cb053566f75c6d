// One pile's moves as bit masks, tabulated so that a turn need not scan them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "model/position.hpp"
#include "model/sequence.hpp"
#include "nimsweep/game.hpp"

namespace nimsweep {

// A subset of a pile's moves. Bit 0 is its smallest move.
using MoveMask = std::uint64_t;

class Pile {
public:
    Pile(MoveSet moves, Size largest_size, Values kind);

    const MoveSet& moves() const { return moves_; }
    const Sequence& sequence() const { return sequence_; }
    int amount(int bit) const { return moves_.amounts()[static_cast<std::size_t>(bit)]; }

    MoveMask legal(Size size) const {
        return legal_[static_cast<std::size_t>(std::min<Size>(size, moves_.largest()))];
    }

    // The legal moves that leave a pile of this class with the given value.
    MoveMask reaching(Size size_class, int value) const {
        if (reaching_.empty()) return scan(size_class, value);
        const Size column = std::min(Size{value}, columns_ - 1);
        return reaching_[static_cast<std::size_t>(size_class * columns_ + column)];
    }

private:
    MoveMask scan(Size size_class, int value) const;

    MoveSet moves_;
    Sequence sequence_;
    std::vector<MoveMask> legal_;     // By size, up to the largest move.
    Size columns_;                    // One for each value, and one for all that never occur.
    std::vector<MoveMask> reaching_;  // By class and value. Empty where it would outgrow the cache.
};

}  // namespace nimsweep
