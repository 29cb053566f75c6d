#pragma once

#include <cstdint>
#include <map>

namespace nimsweep {

// The first blocks of a cell's games, and the wins in them.
struct HeadStart {
    std::uint64_t parts = 0;
    std::uint64_t tally = 0;

    bool operator==(const HeadStart&) const = default;
};
using HeadStarts = std::map<std::uint64_t, HeadStart>;  // By cell.

}  // namespace nimsweep
