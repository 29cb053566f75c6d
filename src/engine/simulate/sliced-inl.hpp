// The bit-sliced kernel in vector code. One bit is one game, and a ring holds, for each size within
// a move's reach, the games that stand there. sliced.hpp explains the pass.
#if defined(NIMSWEEP_SLICED_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NIMSWEEP_SLICED_INL
#undef NIMSWEEP_SLICED_INL
#else
#define NIMSWEEP_SLICED_INL
#endif

#include <algorithm>
#include <bit>

#include "engine/simulate/sliced.hpp"
#include "engine/simulate/vector_stream-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nimsweep::HWY_NAMESPACE {

class Ring {
public:
    HWY_INLINE explicit Ring(int largest_move)
        : wrap_(std::bit_ceil(static_cast<unsigned>(largest_move) + 1) - 1) {
        for (Size slot = 0; slot <= wrap_; ++slot) slots_[slot] = repeated(0);
    }

    HWY_INLINE void add(Size size, const Bits& games) {
        Bits& slot = slots_[size & wrap_];
        slot = slot | games;
    }

    HWY_INLINE Bits take(Size size) {
        // Vector by vector: GCC copies a whole struct in halves of vectors, and the processor
        // stalls when it reads those back whole.
        Bits games;
        for (std::size_t i = 0; i < kVectorsInWord; ++i) {
            games.v[i] = slots_[size & wrap_].v[i];
            slots_[size & wrap_].v[i] = hn::Zero(kU64);
        }
        return games;
    }

private:
    Bits slots_[2 * kLargestSlicedMove];
    Size wrap_;
};

// Draws a number up to `last` for each of `games`, as one word for each of its binary digits.
HWY_INLINE void draw_up_to(VectorStream& stream, Bits games, int last, int digits, Bits* number) {
    for (int digit = 0; digit < digits; ++digit) number[digit] = repeated(0);
    while (any(games)) {
        Bits too_large = repeated(0);
        Bits not_smaller = games;
        for (int digit = digits - 1; digit >= 0; --digit) {
            const Bits bits = stream.next();
            number[digit] = without(number[digit], games) | (bits & games);
            if ((last >> digit & 1) != 0) {
                not_smaller = not_smaller & bits;
            } else {
                too_large = too_large | (not_smaller & bits);
            }
        }
        games = too_large;
    }
}

// Moves each of `games` down from `size` by one of `amounts`, chosen uniformly.
HWY_INLINE void take_sticks(VectorStream& stream, const Bits& games, Size size,
                            std::uint64_t amounts, Ring& ring) {
    if ((amounts & (amounts - 1)) == 0) {
        ring.add(size - 1 - std::countr_zero(amounts), games);
        return;
    }
    const int last = std::popcount(amounts) - 1;
    const auto digits = static_cast<int>(std::bit_width(static_cast<unsigned>(last)));
    Bits number[6];
    draw_up_to(stream, games, last, digits, number);
    for (int choice = 0; amounts != 0; ++choice, amounts &= amounts - 1) {
        Bits chosen = games;
        for (int digit = 0; digit < digits; ++digit) {
            chosen = (choice >> digit & 1) != 0 ? chosen & number[digit]
                                                : without(chosen, number[digit]);
        }
        ring.add(std::max<Size>(size - 1 - std::countr_zero(amounts), 0), chosen);
    }
}

HWY_INLINE void take_by_mover(VectorStream& stream, const Bits& games, const Bits& second,
                              Size size, const Amounts& amounts, Ring& ring) {
    if (amounts[0] == amounts[1]) {
        take_sticks(stream, games, size, amounts[0], ring);
        return;
    }
    take_sticks(stream, without(games, second), size, amounts[0], ring);
    take_sticks(stream, games & second, size, amounts[1], ring);
}

inline std::size_t play_sliced(const SlicedTable& table, const Block& block) {
    const GrundySequence& sequence = table.judge.sequence(0);
    const Size smallest = table.judge.moves(0).smallest();
    const DigitTable digits(block.cell.abilities);
    VectorStream stream(initial_state(block));
    Ring ring(table.judge.moves(0).largest());
    Bits second = repeated(0);  // The games in which Player 2 is to move.

    Size size = block.cell.sizes[0];
    ring.add(size, to_bits(block.all_games()));
    for (Size size_class = sequence.class_of(size); size >= smallest; --size, --size_class) {
        if (size_class < sequence.first_repeating() && size_class < size) {
            size_class = sequence.classes() - 1;
        }
        const Bits here = ring.take(size);
        if (!any(here)) continue;
        const SlicedTurn& turn = table.turns[static_cast<std::size_t>(size_class)];
        if (turn.sure_on_form != turn.sure_mistake) {
            const Bits on_form = stream.draw_on_form(here, second, digits);
            ring.add(size - turn.sure_on_form, on_form);
            ring.add(size - turn.sure_mistake, here ^ on_form);
        } else if (turn.sure_on_form != 0) {
            ring.add(size - turn.sure_on_form, here);
        } else if (turn.form_matters()) {
            const Bits on_form = stream.draw_on_form(here, second, digits);
            take_by_mover(stream, on_form, second, size, turn.on_form, ring);
            take_by_mover(stream, here ^ on_form, second, size, turn.mistake, ring);
        } else {
            take_by_mover(stream, here, second, size, turn.on_form, ring);
        }
        second = second ^ here;
    }
    Word stuck;
    store(second, stuck);
    return count_games(stuck);
}

}  // namespace nimsweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
