#include "engine/exact/slabs.hpp"

#include <algorithm>
#include <bit>

#include "engine/exact/weighted_mean.hpp"

namespace nimsweep {
namespace {

constexpr std::size_t kMostCachedTerms = std::size_t{1} << 17;

Size ring_slots(const Match& match, const Grid& grid) {
    return std::min(move_sets(match)[0].largest(), grid.sizes()[0].back()) + 1;
}

}  // namespace

SlabLayout::SlabLayout(const Match& match, const Grid& grid)
    : strides(move_sets(match).size(), 1), slots(ring_slots(match, grid)) {
    for (const std::vector<int>& axis : grid.sizes()) {
        extents.push_back(axis.back() + 1);
        on_axis.emplace_back(static_cast<std::size_t>(extents.back()));
        for (const int size : axis) on_axis.back()[static_cast<std::size_t>(size)] = true;
    }
    for (std::size_t i = strides.size() - 1; i > 0; --i) {
        strides[i - 1] = strides[i] * extents[i];
        reach =
            std::max(reach, strides[i] * std::min<Size>(move_sets(match)[i].largest(), extents[i]));
    }
}

double SlabLayout::slab_positions(const Grid& grid) {
    double positions = 1;
    for (std::size_t i = 1; i < grid.sizes().size(); ++i) positions *= grid.sizes()[i].back() + 1;
    return positions;
}

double SlabLayout::ring_bytes(const Match& match, const Grid& grid) {
    return static_cast<double>(ring_slots(match, grid)) * slab_positions(grid) * sizeof(BothMovers);
}

SlabWalker::SlabWalker(const Chances& rules, const SlabLayout& layout, BothMovers* ring)
    : rules_(rules), layout_(layout), ring_(ring), position_(layout.extents.size()) {
    const auto keys =
        static_cast<std::size_t>(rules.judge().sequence(layout.extents.size() - 2).classes() *
                                 rules.judge().sequence(layout.extents.size() - 1).classes());
    formulas_.resize(std::bit_ceil(std::min(keys, kMostCachedTerms / rules.most())));
}

void SlabWalker::start(Size slab, const Abilities& abilities) {
    std::ranges::fill(position_, 0);
    position_[0] = slab;
    here_ = ring_ + slab % layout_.slots * layout_.strides[0];
    abilities_ = abilities;
    ++epoch_;
}

void SlabWalker::walk(Size count, std::vector<double>& results) {
    const Size row_length = layout_.extents.back();
    while (count > 0) {
        if (position_.back() == row_length) next_row();
        const Size length = std::min(count, row_length - position_.back());
        walk_row(position_.back() + length, results);
        count -= length;
    }
}

void SlabWalker::walk_row(Size end, std::vector<double>& results) {
    const std::size_t last = position_.size() - 1;
    const GrundySequence& sequence = rules_.judge().sequence(last);
    const Size row_key =
        rules_.judge().sequence(last - 1).class_of(position_[last - 1]) * sequence.classes();
    const std::size_t wrap = formulas_.size() - 1;
    const Size begin = position_[last];
    const Convention convention = rules_.judge().convention();
    const BothMovers at_end{w1_at_end(convention, 0), w1_at_end(convention, 1)};
    BothMovers* const row = here_ - begin;

    Size size_class = sequence.class_of(begin);
    for (Size size = begin; size < end; ++size, size_class = sequence.class_above(size_class)) {
        const Size key = row_key + size_class;
        Formula& formula = formulas_[static_cast<std::size_t>(key) & wrap];
        if (formula.epoch != epoch_ || formula.key != key) {
            position_[last] = size;
            formula.key = key;
            derive(formula);
        }
        if (formula.terms.empty()) {
            row[size] = at_end;
            continue;
        }
        BothMovers sum{};
        for (const Term& term : formula.terms) sum += term.weight * row[size + term.offset];
        const BothMovers mean = weighted_mean(sum, formula.total_weight);
        row[size] = BothMovers{mean[1], mean[0]};  // A move hands the turn over.
    }
    position_[last] = end;
    here_ = row + end;

    for (std::size_t i = 0; i < last; ++i) {
        if (!layout_.on_axis[i][static_cast<std::size_t>(position_[i])]) return;
    }
    for (Size size = begin; size < end; ++size) {
        if (layout_.on_axis[last][static_cast<std::size_t>(size)]) results.push_back(row[size][0]);
    }
}

void SlabWalker::next_row() {
    std::size_t pile = position_.size() - 1;
    do {
        position_[pile--] = 0;
    } while (++position_[pile] == layout_.extents[pile]);
    if (pile + 2 < position_.size()) ++epoch_;
}

void SlabWalker::derive(Formula& formula) {
    rules_.list(position_, chances_);
    formula.epoch = epoch_;
    formula.total_weight = BothMovers{};
    formula.terms.clear();
    const Size slot = position_[0] % layout_.slots;
    for (const Chance& chance : chances_) {
        const auto [pile, amount, place] = chance.move;
        const Size wrapped = pile == 0 && amount > slot ? layout_.slots : 0;
        // Player 2's move leads to the value with Player 1 to move, which comes first.
        const BothMovers weight{chance.at(1, abilities_.p2), chance.at(0, abilities_.p1)};
        formula.terms.push_back({weight, (wrapped - amount) * layout_.strides[pile]});
        formula.total_weight += weight;
    }
}

}  // namespace nimsweep
