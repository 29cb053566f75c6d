// How games and policies are spelt in options, files and messages.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "nimsweep/match.hpp"

namespace nimsweep {

// One of the three parts of the players' policies. Its text is one name for both players, or
// Player 1's and Player 2's joined by a semicolon.
struct PolicyPart {
    const char* name;
    std::string (*text)(const Policies&);
    void (*read)(std::string_view text, Policies&);  // In any letter case. Throws InputError.
};

extern const std::array<PolicyPart, 3> kPolicyParts;  // best, lost, mistake

std::size_t parse_exploiter(std::string_view text);  // 0 for "1", and 1 for "2".

std::string name_of(Pick pick);
std::string name_of(Mistake mistake);

std::string moves_text(const MoveSet& moves, std::string_view separator);  // 1,3,4
std::string moves_text(std::span<const MoveSet> piles);                    // 1,3,4;1,4,5
std::string braced(const MoveSet& moves);                                  // {1,3,4}, or {1,...,64}

}  // namespace nimsweep
