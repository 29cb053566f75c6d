#pragma once

#include "tables/pile_tables.hpp"

namespace nimsweep::cli {

// Prints who wins one position under perfect play, and why.
void explain_position(const PileTables& rules, Position position);

}  // namespace nimsweep::cli
