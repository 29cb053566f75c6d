// The values of options. Each reader throws InputError with a reason, to which Options adds the
// option's name and text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/table.hpp"
#include "model/position.hpp"
#include "nimsweep/game.hpp"

namespace nimsweep::cli {

// Lists of values and ranges, such as 1:10,50. They come back ascending and free of repeats.
std::vector<double> parse_abilities(std::string_view text);
std::vector<int> parse_sizes(std::string_view text);
MoveSet parse_move_set(std::string_view text);

// As parse_sizes, for commands that use the period: as many sizes, but each up to 10^18.
std::vector<Size> parse_large_sizes(std::string_view text);

double parse_ability(std::string_view text);    // 0.9 or 90%
double parse_tolerance(std::string_view text);  // Likewise, from 1e-12 and below 1.

std::uint64_t parse_count(std::string_view text, std::uint64_t least, std::uint64_t most);
std::uint64_t parse_games(std::string_view text);
std::uint64_t parse_seed(std::string_view text);

// Seconds, from any of Slurm's formats. 0 means no limit.
double parse_time_limit(std::string_view text);

// The index of the name, in any letter case.
std::size_t parse_choice(std::string_view text, std::span<const std::string_view> names);
Format parse_format(std::string_view text);
bool parse_switch(std::string_view text);

std::string parse_path(std::string_view text);

}  // namespace nimsweep::cli
