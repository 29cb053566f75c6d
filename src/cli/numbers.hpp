// The two kinds of number that values are made of. Both readers throw InputError.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "cli/decimal.hpp"

namespace nimsweep::cli {

struct Bounds {
    std::uint64_t least = 0;
    std::uint64_t most = 0;
    std::string reason;  // For refusing a number outside them.
};

// 1000000 or 1e6.
std::uint64_t read_whole(std::string_view text, const Bounds& bounds);

// 0.9 or 90%, from 0 to 1. `noun` names it in messages: "an ability".
Decimal read_fraction(std::string_view text, std::string_view noun);
double nearest_double(const Decimal& fraction);

}  // namespace nimsweep::cli
