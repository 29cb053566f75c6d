#include "nimsweep/game.hpp"

#include <fmt/format.h>

#include <utility>

#include "nimsweep/error.hpp"
#include "notation/english.hpp"
#include "study/axis.hpp"
#include "study/bounds.hpp"

namespace nimsweep {

MoveSet::MoveSet(std::vector<int> amounts) : amounts_(std::move(amounts)) {
    sort_unique(amounts_);
    if (amounts_.empty()) throw InputError("a move set needs at least one move");
    if (amounts_.size() > kMaxMovesInSet) {
        throw InputError(fmt::format("a move set holds at most {} moves", kMaxMovesInSet));
    }
    if (smallest() < 1 || largest() > kMaxMove) {
        throw InputError(fmt::format("a move takes 1 to {} sticks", grouped(kMaxMove)));
    }
}

Game::Game(std::vector<MoveSet> piles, Policy policy) : piles_(std::move(piles)), policy_(policy) {
    check_pile_count(piles_.size());
}

}  // namespace nimsweep
