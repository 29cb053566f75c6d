#include "engine/graph/best_reply.hpp"

#include <algorithm>

#include "engine/graph/size.hpp"
#include "engine/memory.hpp"
#include "nimsweep/error.hpp"

namespace nimsweep {
namespace {

constexpr double kLeastGain = 1e-13;

}  // namespace

BestReply::BestReply(const Match& match, Position sizes, Abilities abilities)
    : Judge(match), graph_(match), walk_(graph_.walk()) {
    const auto bytes = [&](Position largest) {
        return StateGraph::bytes_needed(match, largest) + Walk::bytes_needed(ruleset(), largest) +
               extent_of(match, largest).positions * sizeof(NodeValues<1>);
    };
    if (const auto refusal = listing_refusal(match, sizes, bytes, available_memory())) {
        throw InputError(*refusal);
    }
    graph_.reserve(sizes);
    walk_.reserve(sizes);
    walk_.label_of(ruleset().start(sizes));
    values_ = solve_graph<1>(graph_, {abilities});
}

Turn BestReply::turn(Position position, Player mover) const {
    const Match& match = graph_.match();
    Turn result = nimsweep::turn(match, *this, position, mover);
    if (match.exploiter() != mover) return result;

    const Branch* best = nullptr;
    double best_chance = -1;
    double policy_chance = 1;  // Of the worst move that the policy may make.
    for (const Branch& branch : result.branches) {
        if (!branch.legal) continue;
        const double after = w1(ruleset().after(position, branch.move), 1 - mover);
        const double chance = mover == 0 ? after : 1 - after;
        if (branch.on_form.ways > 0) policy_chance = std::min(policy_chance, chance);
        if (chance > best_chance) best = &branch;
        best_chance = std::max(best_chance, chance);
    }
    if (best_chance <= policy_chance + kLeastGain) return result;

    const bool errs_as_on_form = !mistake_rule(match.policies()[mover].mistake, result.standing);
    for (Branch& branch : result.branches) {
        branch.on_form = {&branch == best ? 1U : 0U, 1};
        if (errs_as_on_form) branch.mistake = branch.on_form;
    }
    return result;
}

double BestReply::w1(Position position, Player mover) const {
    return values_.at(walk_.label_of(position)).w1[mover][0];
}

bool BestReply::mover_wins(Position position) const {
    return graph_.mover_wins(walk_.label_of(position));
}

}  // namespace nimsweep
