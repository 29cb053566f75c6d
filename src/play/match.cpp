#include "nimsweep/match.hpp"

#include <utility>

#include "games/subtraction.hpp"
#include "nimsweep/error.hpp"

namespace nimsweep {

struct Match::Terms {
    std::shared_ptr<const Ruleset> ruleset;
    Policies policies;
    Convention convention;
    std::optional<std::size_t> exploiter;
};

Match::Match(const Game& game) : Match(game.piles(), {game.policy(), game.policy()}) {}

Match::Match(std::vector<MoveSet> piles, const Policies& policies, Convention convention)
    : Match(subtraction_game(std::move(piles)), policies, convention) {}

Match::Match(std::shared_ptr<const Ruleset> ruleset, const Policies& policies,
             Convention convention, std::optional<std::size_t> exploiter)
    : terms_(std::make_shared<Terms>(Terms{std::move(ruleset), policies, convention, exploiter})) {
    for (const Policy& policy : policies) {
        if (policy.mistake != Mistake::any_amount || !move_sets(*this).empty()) continue;
        throw InputError("any-amount is for --moves only; choose smallest, losing or random");
    }
}

const std::shared_ptr<const Ruleset>& Match::shared_ruleset() const {
    return terms_->ruleset;
}

std::optional<std::size_t> Match::exploiter() const {
    return terms_->exploiter;
}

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
