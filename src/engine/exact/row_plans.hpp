// The plans of rows, derived from turn() and kept for one thread.
//
// Rows whose other piles have the same classes have the same plan, so the rules are seldom
// consulted. Equal formulas, plans and weights are stored once, which keeps them in the cache.
#pragma once

#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "engine/exact/chances.hpp"
#include "engine/exact/layout.hpp"
#include "engine/exact/row_kernel.hpp"

namespace nimsweep {

class RowPlans {
public:
    // The sources of a row are a row of ones, and the row after each of moves().
    static constexpr std::size_t kOnes = 0;
    static constexpr std::size_t kFirstMove = 1;

    // All is forgotten whenever it passes `most_bytes`.
    RowPlans(const Chances& rules, const Layout& layout, double most_bytes);

    // Every move that fits in the box, in the order of Chances::list().
    std::span<const Move> moves() const { return moves_; }

    void set_abilities(const Abilities& abilities);

    // Sets the row's columns, from its `begin`.
    void place(Row& row) const;

    // A row's key is the sum of these over its first position.
    std::uint64_t key_part(std::size_t pile, Size size) const {
        return radix_[pile] * static_cast<std::uint64_t>(class_of(pile, size));
    }

    // Valid until the next call.
    const RowPlan& find(std::uint64_t key, const Point& start) {
        Slot& slot = slots_[key & (slots_.size() - 1)];
        if (slot.key != key || slot.epoch != epoch_) fill(slot, key, start);
        return slot.entry->second;
    }

private:
    struct ByBytes {
        static std::string_view bytes(const auto& items) {
            return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof items[0]};
        }
        std::size_t operator()(const auto& items) const {
            return std::hash<std::string_view>()(bytes(items));
        }
        bool operator()(const auto& first, const auto& second) const {
            return bytes(first) == bytes(second);
        }
    };

    // A Chance, with its move as a source.
    struct Share {
        std::array<double, 2> on_form;
        std::array<double, 2> mistake;
        std::size_t source;
    };

    // What depends on the abilities is brought up to date when its epoch is found to be old.
    struct Terms {
        std::vector<Term> list;
        std::uint64_t epoch = 0;
    };
    struct Plan : RowPlan {
        std::uint64_t epoch = 0;
    };
    using Formulas = std::unordered_map<std::vector<Share>, Terms, ByBytes, ByBytes>;
    using Formula = Formulas::value_type;
    using Plans = std::unordered_map<std::vector<Formula*>, Plan, ByBytes, ByBytes>;

    struct Slot {
        std::uint64_t key = 0;
        std::uint64_t epoch = 0;
        Plans::value_type* entry = nullptr;
    };

    Size class_of(std::size_t pile, Size size) const {
        return rules_.judge().sequence(pile).class_of(size);
    }

    Move move_of(std::size_t source) const {
        return source == kOnes ? Move{} : moves_[source - kFirstMove];
    }

    void fill(Slot& slot, std::uint64_t key, const Point& start);
    Plans::value_type& derive_plan(Point position);
    Formula& derive_formula(const Point& position);
    std::span<const Term> weigh(Formula& formula) const;
    void weigh(std::span<Formula* const> formulas, RowPlan& plan);
    void arrange_by_rows(RowPlan& plan);

    const Chances& rules_;
    const Layout& layout_;
    double most_bytes_;
    std::vector<Move> moves_;
    std::vector<std::vector<std::size_t>> source_of_;  // By pile and amount.
    std::array<std::uint64_t, kMaxPiles> radix_{};
    Size wrap_at_;
    Size wrap_by_ = 0;  // 0 if each segment of a row has a plan of its own.
    Size columns_;
    bool plans_repeat_;  // Enough to repay arranging them by rows.

    Abilities abilities_;
    std::uint64_t epoch_ = 1;
    std::vector<Slot> slots_;  // A direct-mapped cache, whose size is a power of two.
    Formulas formulas_;
    Plans plans_;
    std::unordered_set<std::vector<BothMovers>, ByBytes, ByBytes> weights_;
    std::size_t bytes_ = 0;  // Of the formulas and plans.
    std::size_t weight_bytes_ = 0;

    // Room to work in.
    std::vector<Chance> chances_;
    std::vector<Share> shares_;
    std::vector<std::vector<BothMovers>> by_source_;
};

}  // namespace nimsweep
