// The turns of a match with an exploiter, whose moves depend on both abilities.
#pragma once

#include <vector>

#include "engine/graph/values.hpp"
#include "play/turn.hpp"

namespace nimsweep {

// Serves the positions that can be reached from one start, and is their judge too. It is for one
// thread. With no exploiter, it still gives each position's chance.
class BestReply final : public Judge {
public:
    // `sizes` names the start, with a size for each axis. Throws InputError at once if the game is
    // too large.
    BestReply(const Match& match, Position sizes, Abilities abilities);
    BestReply(const BestReply&) = delete;
    BestReply& operator=(const BestReply&) = delete;

    // As ::turn(), but the exploiter plays the best reply on form, and where a mistake is "as on
    // form". The policy's own moves stay unless another gains more than rounding could.
    Turn turn(Position position, Player mover) const;

    // Player 1's chance of winning.
    double w1(Position position, Player mover) const;

    bool mover_wins(Position position) const override;

private:
    StateGraph graph_;
    mutable Walk walk_;
    std::vector<NodeValues<1>> values_;
};

}  // namespace nimsweep
