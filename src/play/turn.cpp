#include "play/turn.hpp"

#include <algorithm>

namespace nimsweep {
namespace {

std::vector<Branch> branches_of(const std::vector<Move>& moves) {
    std::vector<Branch> branches;
    branches.reserve(moves.size());
    for (const Move& move : moves) branches.push_back({move});
    return branches;
}

// Every amount up to each pile's largest move, whether in its set or not.
std::vector<Branch> any_amounts(std::span<const MoveSet> sets, Position position) {
    std::vector<Branch> branches;
    for (std::size_t pile = 0; pile < sets.size(); ++pile) {
        const Size most = std::min<Size>(position[pile], sets[pile].largest());
        for (int amount = 1; amount <= most; ++amount) {
            branches.push_back(
                {{pile, amount}, std::ranges::binary_search(sets[pile].amounts(), amount)});
        }
    }
    return branches;
}

// A uniform non-empty pile, then a uniform amount up to its largest move, cut to the pile's size.
void share_any_amount(std::span<Branch> branches, std::span<const MoveSet> sets, Position position,
                      Share Branch::*share) {
    const auto piles = std::ranges::count_if(position, [](Size size) { return size > 0; });
    for (Branch& branch : branches) {
        const Move& move = branch.move;
        const int largest = sets[move.pile].largest();
        const int ways = move.amount == position[move.pile] ? largest - move.amount + 1 : 1;
        branch.*
            share = {static_cast<std::uint32_t>(ways), static_cast<std::uint32_t>(piles * largest)};
    }
}

bool is_in(Pool pool, const Branch& branch) {
    return branch.legal && is_in(pool, branch.wins);
}

std::uint32_t count_in(Pool pool, std::span<const Branch> branches) {
    return static_cast<std::uint32_t>(
        std::ranges::count_if(branches, [pool](const Branch& each) { return is_in(pool, each); }));
}

void share_evenly(std::span<Branch> branches, Pool pool, Share Branch::*share) {
    const std::uint32_t count = count_in(pool, branches);
    for (Branch& branch : branches) {
        if (is_in(pool, branch)) branch.*share = {1, count};
    }
}

void give_to_best(std::span<Branch> branches, Rule rule, Share Branch::*share) {
    Branch* best = nullptr;
    for (Branch& branch : branches) {
        if (!is_in(rule.pool, branch)) continue;
        if (best == nullptr || prefers(rule.pick, branch.move, best->move)) best = &branch;
    }
    if (best != nullptr) best->*share = {1, 1};
}

Standing standing_of(std::span<const Branch> branches) {
    return standing_with(count_in(Pool::winning, branches) > 0,
                         count_in(Pool::losing, branches) > 0);
}

}  // namespace

Turn turn(const Match& match, const Judge& judge, Position position, Player mover) {
    return turn(Playbook(match.policies().at(mover)), judge, position);
}

Turn turn(const Playbook& playbook, const Judge& judge, Position position) {
    const std::vector<Move> legal = judge.ruleset().moves(position);
    if (legal.empty()) return {};
    const std::span<const MoveSet> sets = judge.ruleset().move_sets();
    Turn result{playbook.uses(Pool::any_amount) ? any_amounts(sets, position) : branches_of(legal)};
    judge.mark_winning_moves(position, result.branches);
    result.standing = standing_of(result.branches);

    for (const Form form : kForms) {
        const Rule rule = playbook.at(form, result.standing);
        const auto share = form == Form::on_form ? &Branch::on_form : &Branch::mistake;
        if (rule.pool == Pool::any_amount) {
            share_any_amount(result.branches, sets, position, share);
        } else if (rule.pick == Pick::random) {
            share_evenly(result.branches, rule.pool, share);
        } else {
            give_to_best(result.branches, rule, share);
        }
    }
    return result;
}

std::vector<Move> winning_moves(const Judge& judge, Position position) {
    std::vector<Branch> branches = branches_of(judge.ruleset().moves(position));
    judge.mark_winning_moves(position, branches);
    std::vector<Move> moves;
    for (const Branch& branch : branches) {
        if (branch.wins) moves.push_back(branch.move);
    }
    return moves;
}

Move draw_move(const Turn& turn, const Playbook& playbook, Form form,
               const std::function<int(int)>& uniform) {
    const Rule rule = playbook.at(form, turn.standing);
    std::span<const Branch> rest = turn.branches;
    if (rule.pool == Pool::any_amount) {
        std::vector<std::size_t> starts;  // Of each pile's branches.
        for (std::size_t i = 0; i < rest.size(); ++i) {
            if (rest[i].move.amount == 1) starts.push_back(i);
        }
        const auto piles = static_cast<int>(starts.size());
        rest = rest.subspan(starts[static_cast<std::size_t>(uniform(piles))]);
        const int amount = 1 + uniform(static_cast<int>(rest[0].share(form).out_of) / piles);
        int ways = 0;
        return std::ranges::find_if(
                   rest,
                   [&](const Branch& branch) {
                       return (ways += static_cast<int>(branch.share(form).ways)) >= amount;
                   })
            ->move;
    }
    std::vector<Move> pool;
    for (const Branch& branch : rest) {
        if (branch.share(form).ways > 0) pool.push_back(branch.move);
    }
    const int chosen = rule.pick == Pick::random ? uniform(static_cast<int>(pool.size())) : 0;
    return pool[static_cast<std::size_t>(chosen)];
}

}  // namespace nimsweep
