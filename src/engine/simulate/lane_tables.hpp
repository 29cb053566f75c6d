// A game's rules as byte tables, for the kernel in lanes-inl.hpp.
//
// An "option" is one amount from one pile. Options are numbered by pile and then by amount.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/rules.hpp"

namespace nimsweep {

// Few enough that counts of options compare as signed bytes.
constexpr std::size_t kMaxOptions = 127;

// A table of up to 256 bytes, in the pieces of 16 that one shuffle can index.
struct alignas(16) TablePiece {
    std::array<std::uint8_t, 16> bytes{};
};
using ByteTable = std::vector<TablePiece>;

// In a lane, a pile is two bytes: its size, capped at 255, and its phase in the period.
// Its class is min(size, first_repeating + phase).
struct LanePile {
    std::uint8_t first_repeating = 0;
    std::uint8_t period = 0;  // A multiple of the true one that no move exceeds.
    std::uint8_t smallest_move = 0;
    ByteTable values;  // By class.
    // For each option, by class: the XOR of the values before and after it. It is 0 exactly where
    // the option is illegal, and equals the position's nim-sum exactly where the option wins.
    std::vector<ByteTable> changes;
};

struct RankedOption {
    std::uint32_t option;
    std::uint32_t repeated;  // The same number in each byte, which spreads to a vector for free.
};

struct LaneTables {
    std::vector<LanePile> piles;
    std::size_t options = 0;
    ByteTable option_piles;
    ByteTable option_amounts;
    ByteTable largest_moves;  // By pile.
    // All options, ending in the one that the pick likes best.
    std::vector<RankedOption> towards_smallest;
    std::vector<RankedOption> towards_largest;

    std::vector<Rule> rules;  // Those that the policy uses.
    ByteTable rule_numbers;   // By 3 * Form + Standing.
    bool tells_secure_from_won = false;
    int draws = 0;

    // How many turns a capped size can be trusted before it must be filled up again.
    std::uint64_t turns_between_refills = 0;
};

// Nothing if the game, with piles up to `largest`, does not fit in bytes or would be slow in them.
std::optional<LaneTables> make_lane_tables(const Rules& rules, Position largest);

}  // namespace nimsweep
