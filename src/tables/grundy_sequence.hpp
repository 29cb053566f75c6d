// The value of each size of one pile under perfect play, and the period of those values.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "games/position.hpp"
#include "nimsweep/match.hpp"

namespace nimsweep {

enum class ValueKind {
    grundy,
    // 1 where the mover wins, else 0. Enough for a lone pile, and often of shorter period.
    outcomes,
};

// value(n + length) = value(n) for all n >= start, and for no smaller length or start.
struct Period {
    Size start = 0;
    Size length = 0;

    bool operator==(const Period&) const = default;
};

class GrundySequence {
public:
    // Computes values until their period is proved, or else up to `largest_size`. Grundy values are
    // those of normal play under either convention.
    GrundySequence(const MoveSet& moves, Size largest_size, ValueKind kind = ValueKind::grundy,
                   Convention convention = Convention::normal);

    const std::optional<Period>& period() const { return period_; }

    // Sizes have one class if they look alike to a player: they have the same value and legal
    // moves, and each move leads to the same value. A class is named by its smallest size. With no
    // period, `size` must be below classes().
    Size class_of(Size size) const {
        if (size < classes()) return size;
        const Size above = size - first_repeating_;
        const auto length = static_cast<std::uint32_t>(classes() - first_repeating_);
        // Many processors divide 32 bits several times faster than 64.
        const bool narrow = std::in_range<std::uint32_t>(above);
        return first_repeating_ +
               (narrow ? static_cast<std::uint32_t>(above) % length : above % length);
    }
    Size classes() const { return static_cast<Size>(values_.size()); }

    // The class from which on the classes repeat with the period; classes() if there is no period.
    Size first_repeating() const { return first_repeating_; }

    // The class of a size one greater than a size of this class.
    Size class_above(Size size_class) const {
        return size_class + 1 < classes() ? size_class + 1 : first_repeating_;
    }

    int class_value(Size size_class) const { return values_[static_cast<std::size_t>(size_class)]; }
    int value(Size size) const { return class_value(class_of(size)); }
    int largest_value() const { return largest_value_; }

private:
    std::vector<std::uint8_t> values_;  // By class.
    std::optional<Period> period_;
    Size first_repeating_ = 0;
    int largest_value_ = 0;
};

}  // namespace nimsweep
