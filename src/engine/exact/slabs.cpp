#include "engine/exact/slabs.hpp"

#include <algorithm>
#include <bit>

#include "engine/exact/weighted_mean.hpp"

namespace nimsweep {
namespace {

constexpr std::size_t kMostCachedTerms = std::size_t{1} << 17;

Size ring_slots(const Game& game, const Grid& grid) {
    return std::min(game.piles()[0].largest(), grid.sizes()[0].back()) + 1;
}

}  // namespace

SlabLayout::SlabLayout(const Game& game, const Grid& grid)
    : strides(game.piles().size(), 1), slots(ring_slots(game, grid)) {
    for (const std::vector<int>& axis : grid.sizes()) {
        extents.push_back(axis.back() + 1);
        on_axis.emplace_back(static_cast<std::size_t>(extents.back()));
        for (const int size : axis) on_axis.back()[static_cast<std::size_t>(size)] = true;
    }
    for (std::size_t i = strides.size() - 1; i > 0; --i) {
        strides[i - 1] = strides[i] * extents[i];
        reach = std::max(reach, strides[i] * std::min<Size>(game.piles()[i].largest(), extents[i]));
    }
}

double SlabLayout::slab_positions(const Grid& grid) {
    double positions = 1;
    for (std::size_t i = 1; i < grid.sizes().size(); ++i) positions *= grid.sizes()[i].back() + 1;
    return positions;
}

double SlabLayout::ring_bytes(const Game& game, const Grid& grid) {
    return static_cast<double>(ring_slots(game, grid)) * slab_positions(grid) * sizeof(BothMovers);
}

SlabWalker::SlabWalker(const PileTables& rules, const SlabLayout& layout, BothMovers* ring)
    : rules_(rules), layout_(layout), ring_(ring), position_(rules.piles()) {
    const auto keys = static_cast<std::size_t>(rules.pile(rules.piles() - 2).sequence().classes() *
                                               rules.pile(rules.piles() - 1).sequence().classes());
    formulas_.resize(std::bit_ceil(std::min(keys, kMostCachedTerms / rules.most_chances())));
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
    const GrundySequence& sequence = rules_.pile(last).sequence();
    const Size row_key =
        rules_.pile(last - 1).sequence().class_of(position_[last - 1]) * sequence.classes();
    const std::size_t wrap = formulas_.size() - 1;
    const Size begin = position_[last];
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
            row[size] = BothMovers{0, 1};  // The mover has lost.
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

// The rules list the nearest position last, so most of a sum can run before it is known.
void SlabWalker::derive(Formula& formula) {
    rules_.list_chances(position_, chances_);
    formula.epoch = epoch_;
    formula.total_weight = BothMovers{};
    formula.terms.clear();
    const Size slot = position_[0] % layout_.slots;
    for (const Chance& chance : chances_) {
        const auto [pile, amount] = chance.move;
        const Size wrapped = pile == 0 && amount > slot ? layout_.slots : 0;
        // Player 2's move leads to the value with Player 1 to move, which comes first.
        const BothMovers weight{chance.at(abilities_.p2), chance.at(abilities_.p1)};
        formula.terms.push_back({weight, (wrapped - amount) * layout_.strides[pile]});
        formula.total_weight += weight;
    }
}

}  // namespace nimsweep
