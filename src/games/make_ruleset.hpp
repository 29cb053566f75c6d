// A game's file ends by instantiating make_ruleset() for its class. The registry can then name the
// class without seeing it, so a game needs no header.
#pragma once

#include <type_traits>

#include "games/registry.hpp"

namespace nimsweep {

template <class Rules>
SharedRuleset make_ruleset(std::size_t piles) {
    if constexpr (std::is_constructible_v<Rules, std::size_t>) {
        return std::make_shared<Rules>(piles);
    } else {
        return std::make_shared<Rules>();
    }
}

}  // namespace nimsweep
