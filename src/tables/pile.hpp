// One pile's legal and winning moves, tabulated so that a turn need not scan its move set.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "games/position.hpp"
#include "nimsweep/game.hpp"
#include "study/bounds.hpp"
#include "tables/grundy_sequence.hpp"

namespace nimsweep {

// Bit 0 is a pile's smallest move.
using MoveMask = std::uint64_t;

// Some of a pile's moves. Where there are none, the amounts are 0.
struct Subset {
    MoveMask mask = 0;
    int smallest = 0;
    int largest = 0;

    // In ascending order.
    void add(std::size_t bit, int amount) {
        mask |= MoveMask{1} << bit;
        smallest = smallest == 0 ? amount : smallest;
        largest = amount;
    }
};

class Pile {
public:
    // The sequence must outlive the pile.
    Pile(MoveSet moves, const GrundySequence& sequence);

    const MoveSet& moves() const { return moves_; }
    const GrundySequence& sequence() const { return sequence_; }
    std::size_t options() const { return options_; }
    int amount(int bit) const { return amounts_[static_cast<std::size_t>(bit)]; }

    Subset legal(Size size) const {
        return legal_[static_cast<std::size_t>(std::min(size, largest_))];
    }

    // The moves from a pile of this class that change its value by `change`, as an XOR.
    Subset winning(Size size_class, int change) const {
        if (winning_.empty()) return scan(size_class, change);
        const Size column = std::min(Size{change}, columns_ - 1);
        return winning_[static_cast<std::size_t>(size_class * columns_ + column)];
    }

    // The other legal moves.
    Subset losing(Size size_class, int change) const {
        const MoveMask mask = legal(size_class).mask & ~winning(size_class, change).mask;
        if (mask == 0) return {};
        return {mask, amount(std::countr_zero(mask)), amount(63 - std::countl_zero(mask))};
    }

private:
    Subset scan(Size size_class, int change) const;

    MoveSet moves_;
    // The move set again, where a turn finds it without following a pointer.
    std::array<std::uint16_t, kMaxMovesInSet> amounts_{};
    std::size_t options_;
    Size largest_;

    const GrundySequence& sequence_;
    std::vector<Subset> legal_;  // By size, up to the largest move.
    Size columns_;               // One for each change that a move can make, and one for the rest.
    std::vector<Subset> winning_;  // By class and change. Empty where it would outgrow the cache.
};

}  // namespace nimsweep
