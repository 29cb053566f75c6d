#pragma once

#include <string>

#include "tables/grundy_sequence.hpp"

namespace nimsweep::cli {

// The sizes at which a sequence of that period has the value, in words that follow "when":
// "n mod 3 = 0, and also when n = 1, but not when n = 3". Very long lists are cut short.
std::string condition(const GrundySequence& sequence, const Period& period, int value);

}  // namespace nimsweep::cli
