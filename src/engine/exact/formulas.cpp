#include "engine/exact/formulas.hpp"

#include <bit>

namespace nimsweep {
namespace {

constexpr std::uint64_t kMostSlots = 1U << 18;

template <class Slot>
Slot& slot_of(std::vector<Slot>& slots, std::uint64_t key) {
    constexpr std::uint64_t kScatter = 0x9e3779b97f4a7c15;  // 2^64 over the golden ratio.
    return slots[(key * kScatter >> 40) & (slots.size() - 1)];
}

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

Formulas::Formulas(const Chances& rules, const Outlooks& outlooks, const Layout& layout)
    : rules_(rules),
      outlooks_(outlooks),
      source_of_(layout.whole.piles),
      slots_(std::bit_ceil(std::min(
          {outlooks.keys(), static_cast<std::uint64_t>(layout.whole.volume()), kMostSlots}))) {
    for (std::size_t pile = 0; pile < layout.whole.piles; ++pile) {
        source_of_[pile].resize(static_cast<std::size_t>(layout.reach[pile]) + 1);
        for (auto amount = static_cast<int>(layout.reach[pile]); amount > 0; --amount) {
            if (!rules.may_take(pile, amount)) continue;
            source_of_[pile][static_cast<std::size_t>(amount)] = kFirstMove + moves_.size();
            moves_.push_back({pile, amount});
        }
    }
}

void Formulas::set_abilities(const Abilities& abilities) {
    abilities_ = abilities;
    ++epoch_;
}

Formulas::Formula& Formulas::find(Position classes) {
    const std::optional<std::uint64_t> key = outlooks_.key(classes);
    if (!key) return store(derive(classes));
    Slot& slot = slot_of(slots_, *key);
    if (slot.formula == nullptr || slot.key != *key) slot = {*key, &store(derive(classes))};
    return *slot.formula;
}

std::span<const Term> Formulas::terms(Formula& formula) const {
    auto& [shares, terms] = formula;
    if (terms.epoch != epoch_) weigh(shares, terms);
    return terms.list;
}

void Formulas::start_passing(double bytes) {
    const std::size_t each = kBytesPerEntry + moves_.size() * sizeof(Term);
    passing_slots_.resize(std::bit_floor(static_cast<std::size_t>(bytes) / each + 1));
}

std::span<const Term> Formulas::passing_terms(Position classes) {
    const std::optional<std::uint64_t> key = outlooks_.key(classes);
    PassingSlot& slot = slot_of(passing_slots_, key.value_or(0));
    if (slot.key != key || slot.terms.epoch != epoch_) weigh(derive(classes), slot.terms);
    slot.key = key.value_or(0);
    return slot.terms.list;
}

void Formulas::clear() {
    std::ranges::fill(slots_, Slot{});
    table_.clear();
    bytes_ = 0;
}

const std::vector<Formulas::Share>& Formulas::derive(Position classes) {
    rules_.list(classes, chances_);
    shares_.clear();
    for (const auto& [move, on_form, mistake] : chances_) {
        shares_.push_back(
            {on_form, mistake, source_of_[move.pile][static_cast<std::size_t>(move.amount)]});
    }
    return shares_;
}

Formulas::Formula& Formulas::store(const std::vector<Share>& shares) {
    const auto [entry, is_new] = table_.try_emplace(shares);
    if (is_new) bytes_ += kBytesPerEntry + shares.size() * (sizeof(Share) + sizeof(Term));
    return *entry;
}

// Player 2's move leads to the value with Player 1 to move, so Player 2's weight comes first.
void Formulas::weigh(std::span<const Share> shares, Terms& terms) const {
    terms.epoch = epoch_;
    if (shares.empty()) {
        const Convention convention = rules_.judge().convention();
        terms.list = {{BothMovers{w1_at_end(convention, 1), w1_at_end(convention, 0)}, kOnes}};
        return;
    }
    terms.list.reserve(shares.size());  // Lest resize() double it.
    terms.list.resize(shares.size());
    std::ranges::transform(shares, terms.list.begin(), [this](const Share& share) {
        const Chance chance{{}, share.on_form, share.mistake};
        return Term{BothMovers{chance.at(1, abilities_.p2), chance.at(0, abilities_.p1)},
                    share.source};
    });
    for (const int mover : {0, 1}) make_total_one(terms.list, mover);
}

}  // namespace nimsweep
