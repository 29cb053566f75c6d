#include "nimsweep/match.hpp"

#include <utility>

#include "games/subtraction.hpp"

namespace nimsweep {

struct Match::Terms {
    std::shared_ptr<const Ruleset> ruleset;
    Policies policies;
    Convention convention;
};

Match::Match(const Game& game) : Match(game.piles(), {game.policy(), game.policy()}) {}

Match::Match(std::vector<MoveSet> piles, const Policies& policies, Convention convention)
    : Match(subtraction_game(std::move(piles)), policies, convention) {}

Match::Match(std::shared_ptr<const Ruleset> ruleset, const Policies& policies,
             Convention convention)
    : terms_(std::make_shared<Terms>(Terms{std::move(ruleset), policies, convention})) {}

const Ruleset& Match::ruleset() const {
    return *terms_->ruleset;
}

const Policies& Match::policies() const {
    return terms_->policies;
}

Convention Match::convention() const {
    return terms_->convention;
}

}  // namespace nimsweep
