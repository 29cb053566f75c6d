// A game, who wins at its end, and how each of its two players chooses.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "nimsweep/game.hpp"

namespace nimsweep {

/// Whoever has no legal move loses under normal play, and wins under misère play.
enum class Convention { normal, misere };

/// Player 1's policy, then Player 2's.
using Policies = std::array<Policy, 2>;

class Ruleset;

/// Immutable, and cheap to copy.
class Match {
public:
    /// Normal play, with the game's policy for both players.
    Match(const Game& game);

    /// Throws InputError unless there are 1 to 16 piles.
    Match(std::vector<MoveSet> piles, const Policies& policies,
          Convention convention = Convention::normal);

    const Policies& policies() const;
    Convention convention() const;

    // For the library's own use: Ruleset is not part of its interface.
    Match(std::shared_ptr<const Ruleset> ruleset, const Policies& policies, Convention convention,
          std::optional<std::size_t> exploiter = std::nullopt);
    const Ruleset& ruleset() const;
    const std::shared_ptr<const Ruleset>& shared_ruleset() const;
    // The player, from 0, whose move on form is the best reply to the other.
    std::optional<std::size_t> exploiter() const;

private:
    struct Terms;  // Out of sight, so that a later release can add to them.
    std::shared_ptr<const Terms> terms_;
};

}  // namespace nimsweep
