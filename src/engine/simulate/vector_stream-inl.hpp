// A block's stream in vector registers: the twin of plain_stream.hpp, which explains the draws.
#if defined(NIMSWEEP_VECTOR_STREAM_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NIMSWEEP_VECTOR_STREAM_INL
#undef NIMSWEEP_VECTOR_STREAM_INL
#else
#define NIMSWEEP_VECTOR_STREAM_INL
#endif

#include <algorithm>

#include "engine/simulate/stream.hpp"
#include "engine/simulate/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nimsweep::HWY_NAMESPACE {

constexpr hn::CappedTag<std::uint64_t, kWordParts> kU64;
constexpr std::size_t kPartsInVector = hn::MaxLanes(kU64);
constexpr std::size_t kVectorsInWord = kWordParts / kPartsInVector;
using Vector64 = hn::Vec<decltype(kU64)>;

// A Word, in as many vectors as that takes.
using Bits = Vectors<Vector64, kVectorsInWord>;

HWY_INLINE Bits repeated(std::uint64_t part) {
    Bits result;
    for (Vector64& vector : result.v) vector = hn::Set(kU64, part);
    return result;
}

HWY_INLINE Bits to_bits(const Word& word) {
    Bits result;
    for (std::size_t i = 0; i < kVectorsInWord; ++i) {
        result.v[i] = hn::LoadU(kU64, &word[i * kPartsInVector]);
    }
    return result;
}

HWY_INLINE void store(const Bits& bits, Word& word) {
    for (std::size_t i = 0; i < kVectorsInWord; ++i) {
        hn::StoreU(bits.v[i], kU64, &word[i * kPartsInVector]);
    }
}

HWY_INLINE Bits without(const Bits& x, const Bits& y) {
    return each([](auto... v) HWY_ATTR { return hn::AndNot(v...); }, y, x);
}

// Always asks about the whole block, or counts would come to depend on the vector width.
HWY_INLINE bool any(const Bits& bits) {
    Vector64 merged = bits.v[0];
    for (std::size_t i = 1; i < kVectorsInWord; ++i) merged = hn::Or(merged, bits.v[i]);
    return !hn::AllTrue(kU64, hn::Eq(merged, hn::Zero(kU64)));
}

// Compilers make one instruction of this where there is one.
HWY_INLINE Vector64 select_bits(Vector64 mask, Vector64 ones, Vector64 zeros) {
    return hn::Or(hn::And(mask, ones), hn::AndNot(mask, zeros));
}

// A whole number of bytes, so one shuffle does it where shifts would take three steps.
HWY_INLINE Vector64 rotate_left_24(Vector64 x) {
    alignas(16) static constexpr std::uint64_t kOrder[]{0x0403020100070605, 0x0C0B0A09080F0E0D};
    return hn::TableLookupBytes(x, hn::LoadDup128(kU64, kOrder));
}

// The digits of both abilities, written out. Bit 0 of an entry is Player 1's, and bit 1 Player 2's.
struct DigitTable {
    static constexpr int kRepeating = 64;  // From here on, all are alike.

    HWY_INLINE explicit DigitTable(const Abilities& abilities) {
        const Digits digits1(abilities.p1);
        const Digits digits2(abilities.p2);
        for (int k = 0; k < kRepeating + kDigitsPerCheck; ++k) {
            both[k] = (digits1.at(k) & 1) | (digits2.at(k) & 2);
        }
    }

    std::size_t both[kRepeating + kDigitsPerCheck];
};

class VectorStream {
public:
    HWY_INLINE explicit VectorStream(const StreamState& state)
        : a_(to_bits(state.a)),
          b_(to_bits(state.b)),
          c_(to_bits(state.c)),
          counter_(hn::Set(kU64, 1)) {}

    HWY_INLINE Bits next() {
        Bits word;
        for (std::size_t i = 0; i < kVectorsInWord; ++i) word.v[i] = step(i, counter_);
        counter_ = hn::Add(counter_, hn::Set(kU64, 1));
        return word;
    }

    // The earliest round with a 1 has the last word, so the rounds between two checks are read
    // backwards, each with one bitwise selection.
    HWY_INLINE Bits draw_on_form(Bits games, const Bits& second, const DigitTable& digits) {
        // For each entry of the table, the games whose mover's digit is 1.
        const Bits answers[]{repeated(0), without(games, second), games & second, games};
        Bits on_form = repeated(0);
        Size k = 0;
        do {
            Vector64 counters[kDigitsPerCheck];
            for (Vector64& counter : counters) {
                counter = counter_;
                counter_ = hn::Add(counter_, hn::Set(kU64, 1));
            }
            for (std::size_t i = 0; i < kVectorsInWord; ++i) {
                Vector64 bits[kDigitsPerCheck];
                for (int round = 0; round < kDigitsPerCheck; ++round) {
                    bits[round] = step(i, counters[round]);
                }
                Vector64 answer = hn::Zero(kU64);
                Vector64 decided = hn::Zero(kU64);
                for (int round = kDigitsPerCheck - 1; round >= 0; --round) {
                    answer = select_bits(bits[round], answers[digits.both[k + round]].v[i], answer);
                    decided = hn::Or(decided, bits[round]);
                }
                on_form.v[i] = hn::OrAnd(on_form.v[i], games.v[i], answer);
                games.v[i] = hn::AndNot(decided, games.v[i]);
            }
            k = std::min<Size>(k + kDigitsPerCheck, DigitTable::kRepeating);
        } while (any(games));
        return on_form;
    }

private:
    // Steps the generators of one vector.
    HWY_INLINE Vector64 step(std::size_t i, Vector64 counter) {
        const Vector64 bits = hn::Add(hn::Add(a_.v[i], counter), b_.v[i]);
        a_.v[i] = hn::Xor(b_.v[i], hn::ShiftRight<11>(b_.v[i]));
        b_.v[i] = hn::Add(c_.v[i], hn::ShiftLeft<3>(c_.v[i]));
        c_.v[i] = hn::Add(rotate_left_24(c_.v[i]), bits);
        return bits;
    }

    Bits a_;
    Bits b_;
    Bits c_;
    Vector64 counter_;
};

}  // namespace nimsweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
