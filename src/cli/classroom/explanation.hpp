#pragma once

#include "tables/nim_sum_judge.hpp"

namespace nimsweep::cli {

// Prints who wins one position under perfect play, and why.
void explain_position(const NimSumJudge& judge, Position position);

}  // namespace nimsweep::cli
