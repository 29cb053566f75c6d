#pragma once

#include <functional>
#include <string>

#include "tables/grundy_sequence.hpp"

namespace nimsweep::cli {

// The sizes at which something with that period holds, in words that follow "when":
// "n mod 3 = 0, and also when n = 1, but not when n = 3". Very long lists are cut short.
std::string condition(const std::function<bool(Size)>& in_fact, const Period& period);

template <class Sequence>
std::string sizes_with(int value, const Sequence& sequence, const Period& period) {
    return condition([&](Size size) { return sequence.value(size) == value; }, period);
}

}  // namespace nimsweep::cli
