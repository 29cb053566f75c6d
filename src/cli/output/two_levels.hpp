// What `nimsweep limit` prints for two piles.
#pragma once

#include <span>

#include "cli/output/table.hpp"
#include "engine/limit/two_piles.hpp"

namespace nimsweep::cli {

// A row for each pair of abilities. Standard error hears once of each reason for an empty field.
void print_two_levels(const TwoPiles& piles, std::span<const double> p1, std::span<const double> p2,
                      Format format);

}  // namespace nimsweep::cli
