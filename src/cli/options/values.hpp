// The values that only the command line has; src/notation reads the rest. Each reader throws
// InputError with a reason, to which Options adds the option's name and text.
#pragma once

#include <string>
#include <string_view>

#include "cli/output/table.hpp"

namespace nimsweep::cli {

// Seconds, from any of Slurm's formats. 0 means no limit.
double parse_time_limit(std::string_view text);

Format parse_format(std::string_view text);
bool parse_switch(std::string_view text);

std::string parse_path(std::string_view text);

}  // namespace nimsweep::cli
