// Who wins a position of a match under perfect play.
#pragma once

#include <optional>
#include <span>
#include <utility>

#include "games/ruleset.hpp"
#include "play/branch.hpp"

namespace nimsweep {

class Judge {
public:
    explicit Judge(Match match) : match_(std::move(match)) {}
    virtual ~Judge() = default;

    const Ruleset& ruleset() const { return match_.ruleset(); }
    Convention convention() const { return match_.convention(); }

    virtual bool mover_wins(Position position) const = 0;

    // The position's Grundy value. Misère play has none, and not every judge knows it.
    virtual std::optional<int> grundy(Position /*position*/) const { return std::nullopt; }

    // A move wins if it leads to a position that its mover loses. An override is only a shortcut.
    virtual void mark_winning_moves(Position position, std::span<Branch> branches) const {
        for (Branch& branch : branches) {
            branch.wins = !mover_wins(ruleset().after(position, branch.move));
        }
    }

private:
    Match match_;
};

}  // namespace nimsweep
