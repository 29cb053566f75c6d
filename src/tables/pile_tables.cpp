#include "tables/pile_tables.hpp"

namespace nimsweep {

PileTables::PileTables(const Game& game, Position largest, ValueKind kind)
    : policy_(game.policy()) {
    const std::vector<MoveSet>& sets = game.piles();
    for (const MoveSet& moves : sets) {
        const auto first = static_cast<std::size_t>(std::ranges::find(sets, moves) - sets.begin());
        if (first < piles_.size()) {
            piles_.push_back(piles_[first]);
            continue;
        }
        Size reach = 0;
        for (std::size_t i = first; i < sets.size(); ++i) {
            if (sets[i] == moves) reach = std::max(reach, largest[i]);
        }
        piles_.push_back(std::make_shared<const Pile>(moves, reach, kind));
    }
}

PileTables::Classes PileTables::classes_of(Position position) const {
    Classes classes{};
    for (std::size_t i = 0; i < piles(); ++i) classes[i] = pile(i).sequence().class_of(position[i]);
    return classes;
}

Survey PileTables::survey(Position position) const {
    const Classes classes = classes_of(position);
    const Position by_class(classes.data(), piles());
    return survey(by_class, nim_sum(by_class));
}

Survey PileTables::survey(Position classes, int sum) const {
    Survey seen;
    MoveMask any_legal = 0;
    MoveMask any_losing = 0;
    for (std::size_t i = 0; i < piles(); ++i) {
        seen.legal[i] = pile(i).legal(classes[i]).mask;
        seen.winning[i] = pile(i).winning(classes[i], sum).mask;
        any_legal |= seen.legal[i];
        any_losing |= seen.legal[i] & ~seen.winning[i];
    }
    seen.can_move = any_legal != 0;
    seen.standing = any_losing != 0 ? Standing::won : Standing::all_moves_win;
    if (sum == 0) seen.standing = Standing::lost;
    return seen;
}

// Finds the equally likely moves under a rule that keeps to the move sets, and counts them.
int PileTables::narrow(Position classes, int sum, Rule rule, MoveMasks& candidates) const {
    if (rule.pick != Pick::random) {
        const Move move = extreme(classes, sum, rule);
        std::fill_n(candidates.begin(), piles(), 0);
        // The move is the largest that a pile of its own size allows.
        candidates[move.pile] = std::bit_floor(pile(move.pile).legal(move.amount).mask);
        return 1;
    }
    int count = 0;
    for (std::size_t i = 0; i < piles(); ++i) {
        candidates[i] = pool_of(classes, sum, rule.pool, i);
        count += std::popcount(candidates[i]);
    }
    return count;
}

void PileTables::list_chances(Position position, std::vector<Chance>& chances) const {
    chances.clear();
    const Classes classes = classes_of(position);
    const Position by_class(classes.data(), piles());
    const int sum = nim_sum(by_class);
    const Survey seen = survey(by_class, sum);
    if (!seen.can_move) return;

    MoveMasks good{};
    MoveMasks bad{};
    const Rule mistake = rule_for(policy_, Form::mistake, seen.standing);
    const bool any_amount = mistake.pool == Pool::any_amount;
    const double each_good =
        1.0 / narrow(by_class, sum, rule_for(policy_, Form::on_form, seen.standing), good);
    const double each_bad =
        1.0 / static_cast<double>(
                  any_amount ? std::ranges::count_if(position, [](Size size) { return size > 0; })
                             : narrow(by_class, sum, mistake, bad));

    for (std::size_t i = 0; i < piles(); ++i) {
        if (any_amount) {
            const int largest = pile(i).moves().largest();
            const auto most = static_cast<int>(std::min<Size>(position[i], largest));
            for (int amount = most; amount >= 1; --amount) {
                const int draws = amount == most ? largest - most + 1 : 1;  // Those that are cut.
                chances.push_back({{i, amount}, 0, each_bad * draws / largest});
            }
        }
        for (MoveMask rest = good[i] | bad[i]; rest != 0;) {
            const int bit = 63 - std::countl_zero(rest);
            const MoveMask move = MoveMask{1} << bit;
            rest ^= move;
            if (any_amount) {
                chances.end()[-pile(i).amount(bit)].on_form = each_good;
            } else {
                chances.push_back({{i, pile(i).amount(bit)},
                                   (good[i] & move) != 0 ? each_good : 0,
                                   (bad[i] & move) != 0 ? each_bad : 0});
            }
        }
    }
}

std::size_t PileTables::most_chances() const {
    std::size_t total = 0;
    for (const auto& each : piles_) {
        total += policy_.mistake == Mistake::any_amount
                     ? static_cast<std::size_t>(each->moves().largest())
                     : each->moves().amounts().size();
    }
    return total;
}

std::vector<Move> PileTables::list_moves(const MoveMasks& masks) const {
    std::vector<Move> moves;
    for (std::size_t i = 0; i < piles(); ++i) {
        for (MoveMask rest = masks[i]; rest != 0; rest &= rest - 1) {
            moves.push_back({i, pile(i).amount(std::countr_zero(rest))});
        }
    }
    return moves;
}

}  // namespace nimsweep
