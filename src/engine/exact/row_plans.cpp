#include "engine/exact/row_plans.hpp"

#include <bit>
#include <limits>

namespace nimsweep {
namespace {

constexpr std::uint64_t kMostSlots = 1U << 18;
constexpr double kLeastUses = 4;
constexpr std::size_t kBytesPerEntry = 200;  // What a hash table and the allocator add.

// Moves the weights by a few units of the last place, until they add up to exactly 1 as the kernels
// add them. Rounding is monotonic, so then no chance exceeds 1, and a certain win is exactly 1.
void make_total_one(std::span<Term> terms, int mover) {
    constexpr double kStep = 0x1p-53;
    const auto total = [mover](std::span<const Term> some) {
        double sum = 0;
        for (const Term& term : some) sum += term.weight[mover];
        return sum;
    };
    const double shortfall = 1 - total(terms);
    if (shortfall == 0) return;
    BothMovers& largest = std::ranges::max_element(terms, {}, [mover](const Term& term) {
                              return term.weight[mover];
                          })->weight;
    largest[mover] += shortfall;
    while (total(terms) < 1) largest[mover] += kStep;
    while (total(terms) > 1) largest[mover] -= kStep;
    if (total(terms) == 1) return;
    // Ties in rounding have made the total skip 1. The last weight can always reach it.
    while (terms.back().weight[mover] == 0) terms = terms.first(terms.size() - 1);
    terms.back().weight[mover] = 1 - total(terms.first(terms.size() - 1));
}

}  // namespace

RowPlans::RowPlans(const Chances& rules, const Layout& layout, double most_bytes)
    : rules_(rules), layout_(layout), most_bytes_(most_bytes), source_of_(layout.whole.piles) {
    const std::size_t last = layout.whole.last();
    for (std::size_t pile = 0; pile <= last; ++pile) {
        source_of_[pile].resize(static_cast<std::size_t>(layout.reach[pile]) + 1);
        for (auto amount = static_cast<int>(layout.reach[pile]); amount > 0; --amount) {
            if (!rules.may_take(pile, amount)) continue;
            source_of_[pile][static_cast<std::size_t>(amount)] = kFirstMove + moves_.size();
            moves_.push_back({pile, amount});
        }
    }
    by_source_.resize(kFirstMove + moves_.size());

    const GrundySequence& sequence = rules.judge().sequence(last);
    const Size period = sequence.classes() - sequence.first_repeating();
    const Size lap = period == 0 ? 0 : (kStrip + period - 1) / period * period;
    columns_ = std::min(layout.segment, layout.ring.width(last));
    wrap_at_ = std::numeric_limits<Size>::max();
    if (lap > 0 && sequence.first_repeating() + lap + kStrip <= columns_) {
        wrap_by_ = lap;
        wrap_at_ = sequence.first_repeating() + lap;
        columns_ = wrap_at_ + kStrip - 1;
    }

    // The piles that change fastest within a tile get the lowest digits.
    std::uint64_t keys = 1;
    const auto add_digit = [&](std::size_t pile) {
        radix_[pile] = keys;
        keys *= static_cast<std::uint64_t>(
            std::min(rules.judge().sequence(pile).classes(), layout.whole.end[pile]));
    };
    add_digit(0);
    for (std::size_t pile = last - 1; pile > 0; --pile) add_digit(pile);
    if (wrap_by_ == 0 && layout.ring.width(last) > layout.segment) add_digit(last);
    plans_repeat_ = layout.whole.volume() >
                    kLeastUses * static_cast<double>(keys) * static_cast<double>(columns_);
    slots_.resize(std::bit_ceil(std::min(keys, kMostSlots)));
}

void RowPlans::set_abilities(const Abilities& abilities) {
    abilities_ = abilities;
    ++epoch_;
    weights_.clear();
    weight_bytes_ = 0;
}

void RowPlans::place(Row& row) const {
    row.column = wrap_by_ == 0 ? 0 : class_of(layout_.whole.last(), row.begin);
    row.wrap_at = wrap_at_;
    row.wrap_by = wrap_by_;
}

void RowPlans::fill(Slot& slot, std::uint64_t key, const Point& start) {
    if (static_cast<double>(bytes_ + weight_bytes_) > most_bytes_) {
        std::ranges::fill(slots_, Slot{});
        plans_.clear();
        formulas_.clear();
        bytes_ = 0;
        set_abilities(abilities_);
    }
    if (slot.entry == nullptr || slot.key != key) slot.entry = &derive_plan(start);
    slot.key = key;
    slot.epoch = epoch_;
    auto& [formulas, plan] = *slot.entry;
    if (plan.epoch != epoch_) weigh(formulas, plan);
    plan.epoch = epoch_;
}

RowPlans::Plans::value_type& RowPlans::derive_plan(Point position) {
    const std::size_t last = layout_.whole.last();
    const Size first = wrap_by_ == 0 ? class_of(last, position[last]) : 0;
    std::vector<Formula*> formulas;
    formulas.reserve(static_cast<std::size_t>(columns_));
    for (Size size = first; size < first + columns_; ++size) {
        // Nothing depends on the padding of a row, so the last formula will do there.
        position[last] = class_of(last, std::min(size, layout_.whole.end[last] - 1));
        const bool is_known = position[last] >= first && position[last] < size;
        formulas.push_back(is_known ? formulas[static_cast<std::size_t>(position[last] - first)]
                                    : &derive_formula(position));
    }
    const auto [entry, is_new] = plans_.try_emplace(std::move(formulas));
    if (is_new) {
        bytes_ += 2 * kBytesPerEntry + entry->first.size() * 3 * sizeof(Formula*) +
                  moves_.size() * sizeof(RowPlan::Weights);
    }
    return *entry;
}

RowPlans::Formula& RowPlans::derive_formula(const Point& position) {
    rules_.list({position.data(), layout_.whole.piles}, chances_);
    shares_.clear();
    for (const auto& [move, on_form, mistake] : chances_) {
        shares_.push_back(
            {on_form, mistake, source_of_[move.pile][static_cast<std::size_t>(move.amount)]});
    }
    const auto [entry, is_new] = formulas_.try_emplace(shares_);
    if (is_new) {
        bytes_ += kBytesPerEntry + shares_.size() * (sizeof(Share) + sizeof(Term));
    }
    return *entry;
}

// Player 2's move leads to the value with Player 1 to move, so Player 2's weight comes first.
std::span<const Term> RowPlans::weigh(Formula& formula) const {
    auto& [shares, terms] = formula;
    terms.list.resize(std::max<std::size_t>(shares.size(), 1));
    const std::span used(terms.list);
    if (terms.epoch == epoch_) return used;
    terms.epoch = epoch_;
    if (shares.empty()) {
        const Convention convention = rules_.judge().convention();
        used[0] = {BothMovers{w1_at_end(convention, 1), w1_at_end(convention, 0)}, kOnes};
        return used;
    }
    std::ranges::transform(shares, used.begin(), [this](const Share& share) {
        const Chance chance{{}, share.on_form, share.mistake};
        return Term{BothMovers{chance.at(1, abilities_.p2), chance.at(0, abilities_.p1)},
                    share.source};
    });
    for (const int mover : {0, 1}) make_total_one(used, mover);
    return used;
}

void RowPlans::weigh(std::span<Formula* const> formulas, RowPlan& plan) {
    plan.columns.resize(formulas.size());
    for (std::size_t i = 0; i < formulas.size(); ++i) plan.columns[i] = weigh(*formulas[i]);
    if (plans_repeat_) arrange_by_rows(plan);
}

// A whole row costs about a sixth as much as a term in each column.
void RowPlans::arrange_by_rows(RowPlan& plan) {
    constexpr std::size_t kRowsWorthTerm = 6;
    const auto is_own = [this](std::size_t source) {
        return move_of(source).pile == layout_.whole.last();
    };
    const std::size_t columns = plan.columns.size();
    std::vector<std::size_t> sources;
    std::size_t terms = 0;
    plan.rare_moves.clear();
    for (std::size_t i = 0; i < columns; ++i) {
        const auto column = static_cast<Size>(i);
        if (column == wrap_at_ - wrap_by_) plan.first_repeating_move = plan.rare_moves.size();
        terms += plan.columns[i].size();
        for (const auto& [weight, source] : plan.columns[i]) {
            if (by_source_[source].empty()) sources.push_back(source);
            by_source_[source].resize(columns);
            by_source_[source][i] = weight;
            if (!is_own(source) || column >= wrap_at_) continue;
            plan.rare_moves.push_back({weight, column, move_of(source).amount});
        }
    }
    if (wrap_by_ == 0) plan.first_repeating_move = plan.rare_moves.size();
    const bool are_rare = 3 * plan.rare_moves.size() < 2 * columns;
    if (!are_rare) plan.rare_moves = std::vector<RowPlan::RareMove>();
    plan.is_by_rows = sources.size() * columns <= kRowsWorthTerm * terms;

    std::ranges::sort(sources);
    plan.other_rows.clear();
    plan.far_moves.clear();
    for (const std::size_t source : sources) {
        const Size amount = move_of(source).amount;
        if (!plan.is_by_rows || (is_own(source) && are_rare)) continue;
        const auto [weights, is_new] = weights_.insert(by_source_[source]);
        if (is_new) weight_bytes_ += kBytesPerEntry + columns * sizeof(BothMovers);
        if (is_own(source) && amount <= kStrip) {
            plan.near_moves[static_cast<std::size_t>(amount - 1)] = weights->data();
        } else {
            (is_own(source) ? plan.far_moves : plan.other_rows)
                .push_back({weights->data(), source, amount});
        }
    }
    for (const std::size_t source : sources) by_source_[source].clear();
}

}  // namespace nimsweep
