// The moves of an impartial game. It knows nothing of players, or of who wins.
#pragma once

#include <span>
#include <vector>

#include "games/position.hpp"
#include "nimsweep/game.hpp"
#include "nimsweep/match.hpp"

namespace nimsweep {

class Ruleset {
public:
    virtual ~Ruleset() = default;

    // How many numbers name a starting position: n1, n2, ...
    virtual std::size_t axes() const = 0;

    // The legal moves, in the order that breaks ties.
    virtual std::vector<Move> moves(Position position) const = 0;

    virtual void apply(const Move& move, std::vector<Size>& position) const = 0;

    // For a sum of subtraction games, the move set of each pile. Empty for any other game.
    virtual std::span<const MoveSet> move_sets() const { return {}; }

    std::vector<Size> after(Position position, const Move& move) const {
        std::vector<Size> next(position.begin(), position.end());
        apply(move, next);
        return next;
    }
};

inline std::span<const MoveSet> move_sets(const Match& match) {
    return match.ruleset().move_sets();
}

}  // namespace nimsweep
