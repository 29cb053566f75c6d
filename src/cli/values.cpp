// Single values. Lists of them are in lists.cpp.
#include "cli/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "cli/numbers.hpp"
#include "cli/words.hpp"
#include "model/bounds.hpp"
#include "model/text.hpp"
#include "nimsweep/error.hpp"

namespace nimsweep::cli {

double parse_ability(std::string_view text) {
    return nearest_double(read_fraction(text, "an ability"));
}

double parse_tolerance(std::string_view text) {
    const double tolerance = nearest_double(read_fraction(text, "a tolerance"));
    constexpr double kFinest = 1e-12;  // Below this, rounding errors would decide.
    if (tolerance < kFinest || tolerance == 1) {
        throw InputError("a tolerance is at least 1e-12 and below 1, as in 0.001 or 0.1%");
    }
    return tolerance;
}

std::uint64_t parse_count(std::string_view text, std::uint64_t least, std::uint64_t most) {
    return read_whole(
        text, {least, most,
               fmt::format("the number must be from {} to {}", grouped(least), grouped(most))});
}

std::uint64_t parse_games(std::string_view text) {
    return read_whole(text, {1, kMaxGames, "a cell has 1 to 10^15 games"});
}

std::uint64_t parse_seed(std::string_view text) {
    return read_whole(
        text, {0, std::numeric_limits<std::uint64_t>::max(), "a seed lies from 0 to 2^64 - 1"});
}

double parse_time_limit(std::string_view text) {
    if (canonical(text) == "unlimited" || canonical(text) == "infinite") return 0;  // As squeue.
    const std::vector<std::string_view> halves = split(text, '-');
    std::vector<std::string_view> fields = split(halves.back(), ':');
    const bool has_days = halves.size() == 2;
    if (!has_days && fields.size() < 3) fields.insert(fields.begin(), "0");
    fields.insert(fields.begin(), has_days ? halves.front() : "0");

    constexpr std::array kSeconds{86'400.0, 3'600.0, 60.0, 1.0};
    if (halves.size() > 2 || fields.size() > kSeconds.size() ||
        !std::ranges::all_of(fields, is_digits)) {
        throw InputError(
            "a time is written as for Slurm: minutes, minutes:seconds, hours:minutes:seconds, "
            "days-hours, days-hours:minutes or days-hours:minutes:seconds");
    }
    double seconds = 0;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        seconds += kSeconds.at(i) * static_cast<double>(parse_count(fields[i], 0, 1'000'000'000));
    }
    return seconds;
}

std::size_t parse_choice(std::string_view text, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, canonical(text));
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    const std::vector<std::string> choices(names.begin(), names.end());
    const std::string meant = nearest(text, choices);
    throw InputError("choose " + listed(choices, "or") +
                     (meant.empty() ? "" : "; did you mean " + meant + "?"));
}

Format parse_format(std::string_view text) {
    constexpr std::array<std::string_view, 2> kNames{"table", "csv"};
    return static_cast<Format>(parse_choice(text, kNames));
}

bool parse_switch(std::string_view text) {
    constexpr std::array<std::string_view, 8> kNames{"true", "false", "yes", "no",
                                                     "on",   "off",   "1",   "0"};
    return parse_choice(text, kNames) % 2 == 0;
}

std::string parse_path(std::string_view text) {
    if (text.empty()) throw InputError("the file's name is empty");
    return std::string(text);
}

}  // namespace nimsweep::cli
