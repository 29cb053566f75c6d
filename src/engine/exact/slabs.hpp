// The recurrence for several piles and one pair of abilities.
//
// A slab is every position with one size of the first pile. A slab depends only on itself and on
// the (largest move) slabs before it, so a ring of slabs is all that is kept.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/exact/chances.hpp"
#include "study/cell.hpp"

namespace nimsweep {

// Player 1's chance of winning with Player 1 to move, and with Player 2 to move.
using BothMovers = double __attribute__((vector_size(16)));

// Where each position lies in the ring.
struct SlabLayout {
    SlabLayout(const Match& match, const Grid& grid);

    // Doubles, since these are asked of problems far too large to run.
    static double slab_positions(const Grid& grid);
    static double ring_bytes(const Match& match, const Grid& grid);

    std::vector<Size> extents;               // The number of sizes of each pile, from 0.
    std::vector<Size> strides;               // strides[0] is the length of a slab.
    std::vector<std::vector<bool>> on_axis;  // By pile and size: whether the grid asks for it.
    Size slots;                              // The slabs in the ring.
    Size reach = 0;                          // The farthest that a move leads within a slab.
};

// Computes the positions of a slab in order, for one thread at a time.
class SlabWalker {
public:
    SlabWalker(const Chances& rules, const SlabLayout& layout, BothMovers* ring);

    void start(Size slab, const Abilities& abilities);

    // Computes the slab's next `count` positions, and appends w1 for those on the grid.
    void walk(Size count, std::vector<double>& results);

private:
    struct Term {
        BothMovers weight;
        std::ptrdiff_t offset;  // From the position to the one that the move leads to.
    };

    // A position's recurrence. Positions share it if they differ only in the last two piles and
    // have the same classes there, so the rules are seldom consulted.
    struct Formula {
        BothMovers total_weight{};
        std::vector<Term> terms;
        std::uint64_t epoch = 0;
        Size key = 0;
    };

    void walk_row(Size end, std::vector<double>& results);
    void next_row();
    void derive(Formula& formula);

    const Chances& rules_;
    const SlabLayout& layout_;
    BothMovers* ring_;
    BothMovers* here_ = nullptr;
    Abilities abilities_;
    std::vector<Size> position_;
    std::vector<Formula> formulas_;  // A direct-mapped cache, whose size is a power of two.
    std::uint64_t epoch_ = 0;        // Raising it empties the cache.
    std::vector<Chance> chances_;
};

}  // namespace nimsweep
