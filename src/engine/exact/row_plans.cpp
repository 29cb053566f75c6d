#include "engine/exact/row_plans.hpp"

#include <bit>
#include <limits>

namespace nimsweep {
namespace {

constexpr std::uint64_t kMostSlots = 1U << 18;
constexpr double kLeastUses = 4;

}  // namespace

RowPlans::RowPlans(const Chances& rules, const Outlooks& outlooks, const Layout& layout,
                   double most_bytes)
    : rules_(rules),
      layout_(layout),
      most_bytes_(most_bytes),
      formulas_(rules, outlooks, layout),
      by_source_(Formulas::kFirstMove + moves().size()) {
    const std::size_t last = layout.whole.last();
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
    formulas_.set_abilities(abilities);
    ++epoch_;
    weights_.clear();
    weight_bytes_ = 0;
}

void RowPlans::place(Row& row) const {
    row.column = wrap_by_ == 0 ? 0 : class_of(layout_.whole.last(), row.begin);
    row.wrap_at = wrap_at_;
    row.wrap_by = wrap_by_;
}

const RowPlan& RowPlans::fill(Slot& slot, std::uint64_t key, const Point& start) {
    if (static_cast<double>(formulas_.bytes() + plan_bytes_ + weight_bytes_) > most_bytes_) {
        std::ranges::fill(slots_, Slot{});
        plans_.clear();
        formulas_.clear();
        weights_.clear();
        plan_bytes_ = weight_bytes_ = 0;
        if (!plans_repeat_) formulas_.start_passing(most_bytes_);
    }
    if (formulas_.is_passing()) return passing_plan(start);
    if (slot.entry == nullptr || slot.key != key) slot.entry = &stored_plan(start);
    slot.key = key;
    slot.epoch = epoch_;
    auto& [formulas, plan] = *slot.entry;
    if (plan.epoch != epoch_) weigh(formulas, plan);
    plan.epoch = epoch_;
    return plan;
}

template <class Item>
void RowPlans::fill_columns(Point position, std::vector<Item>& items, const auto& item_at) const {
    const std::size_t last = layout_.whole.last();
    for (std::size_t pile = 0; pile < last; ++pile) position[pile] = class_of(pile, position[pile]);
    const Size first = wrap_by_ == 0 ? class_of(last, position[last]) : 0;
    items.clear();
    items.reserve(static_cast<std::size_t>(columns_));
    for (Size size = first; size < first + columns_; ++size) {
        // Nothing depends on the padding of a row, so the last item will do there.
        position[last] = class_of(last, std::min(size, layout_.whole.end[last] - 1));
        const bool is_known = position[last] >= first && position[last] < size;
        items.push_back(is_known ? items[static_cast<std::size_t>(position[last] - first)]
                                 : item_at(Position(position.data(), layout_.whole.piles)));
    }
}

RowPlans::Plans::value_type& RowPlans::stored_plan(const Point& start) {
    std::vector<Formula*> formulas;
    fill_columns(start, formulas, [this](Position classes) { return &formulas_.find(classes); });
    const auto [entry, is_new] = plans_.try_emplace(std::move(formulas));
    if (is_new) {
        plan_bytes_ += 2 * kBytesPerEntry + entry->first.size() * 3 * sizeof(Formula*) +
                       moves().size() * sizeof(RowPlan::Weights);
    }
    return *entry;
}

const RowPlan& RowPlans::passing_plan(const Point& start) {
    passing_terms_.resize(static_cast<std::size_t>(columns_) * by_source_.size());
    auto end = passing_terms_.begin();
    fill_columns(start, passing_plan_.columns, [&](Position classes) {
        const auto begin = end;
        end = std::ranges::copy(formulas_.passing_terms(classes), begin).out;
        return std::span<const Term>(begin, end);
    });
    return passing_plan_;
}

void RowPlans::weigh(std::span<Formula* const> formulas, RowPlan& plan) {
    plan.columns.resize(formulas.size());
    for (std::size_t i = 0; i < formulas.size(); ++i) {
        plan.columns[i] = formulas_.terms(*formulas[i]);
    }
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
