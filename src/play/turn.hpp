// The rules of play: the chance of each move in one turn. Every engine calls turn(), or holds
// tables that tests/engine/conformance_test.cpp holds to it.
#pragma once

#include <functional>
#include <vector>

#include "play/branch.hpp"
#include "play/ending.hpp"
#include "play/judge.hpp"
#include "play/policy.hpp"

namespace nimsweep {

struct Turn {
    // Every legal move, and every other that the mover may make, in the order that breaks ties.
    std::vector<Branch> branches;
    Standing standing = Standing::lost;

    bool is_over() const { return branches.empty(); }
};

Turn turn(const Match& match, const Judge& judge, Position position, Player mover);

// The same, for any rules. One whose pool is empty gives no move a share.
Turn turn(const Playbook& playbook, const Judge& judge, Position position);

// The legal moves that win against perfect play.
std::vector<Move> winning_moves(const Judge& judge, Position position);

// Whether a pick likes the first move better. If it likes neither better, the earlier is played.
constexpr bool prefers(Pick pick, const Move& first, const Move& second) {
    return pick == Pick::largest ? first.amount > second.amount : first.amount < second.amount;
}

// Makes one move of a turn that is not over. `uniform(count)` supplies a number below `count`:
// never for a rule that ranks the moves, twice for any-amount, and otherwise once.
Move draw_move(const Turn& turn, const Playbook& playbook, Form form,
               const std::function<int(int)>& uniform);

}  // namespace nimsweep
