#include "engine/exact/outlooks.hpp"

#include <algorithm>
#include <map>

namespace nimsweep {
namespace {

constexpr std::size_t kMostEntries = 1U << 19;  // In the table of one pile.

// Numbers them from 0, in the order in which they first appear.
std::vector<std::uint32_t> number_outlooks(const MoveSet& moves, const GrundySequence& sequence,
                                           std::size_t changes, bool any_amount) {
    std::map<std::pair<Size, std::uint64_t>, std::uint32_t> numbers;
    std::vector<std::uint32_t> outlooks;
    for (Size size = 0; size < sequence.classes(); ++size) {
        std::vector<std::uint64_t> moves_by_change(changes);
        Size legal = 0;
        for (const int amount : moves.amounts()) {
            if (amount > size) break;
            const int change = sequence.class_value(size) ^ sequence.class_value(size - amount);
            moves_by_change[static_cast<std::size_t>(change)] |= std::uint64_t{1} << legal++;
        }
        const Size possible = any_amount ? std::min<Size>(size, moves.largest()) : legal;
        for (const std::uint64_t winning : moves_by_change) {
            const auto next = static_cast<std::uint32_t>(numbers.size());
            outlooks.push_back(numbers.try_emplace({possible, winning}, next).first->second);
        }
    }
    return outlooks;
}

}  // namespace

Outlooks::Outlooks(const NimSumJudge& judge, bool any_amount) : convention_(judge.convention()) {
    for (std::size_t i = 0; i < judge.piles(); ++i) {
        while (std::cmp_less_equal(changes_, judge.sequence(i).largest_value())) changes_ *= 2;
    }
    for (std::size_t i = 0; i < judge.piles() && keys_ > 0; ++i) {
        const GrundySequence& sequence = judge.sequence(i);
        if (std::cmp_greater(sequence.classes(), kMostEntries / changes_)) {
            keys_ = 0;
            return;
        }
        piles_.push_back(
            {&sequence, number_outlooks(judge.moves(i), sequence, changes_, any_amount), keys_});
        const std::uint64_t count = std::ranges::max(piles_.back().outlooks) + 1;
        if (__builtin_mul_overflow(keys_, count, &keys_)) keys_ = 0;
    }
}

std::optional<std::uint64_t> Outlooks::key(Position classes) const {
    if (keys_ == 0) return std::nullopt;
    NimSum total;
    for (std::size_t i = 0; i < piles_.size(); ++i) {
        total = total.changed(0, piles_[i].sequence->class_value(classes[i]));
    }
    std::uint64_t key = 0;
    for (std::size_t i = 0; i < piles_.size(); ++i) {
        const Pile& pile = piles_[i];
        const auto change = static_cast<std::size_t>(
            total.winning_change(pile.sequence->class_value(classes[i]), convention_));
        key += pile.radix * pile.outlooks[static_cast<std::size_t>(classes[i]) * changes_ + change];
    }
    return key;
}

}  // namespace nimsweep
