// The lockstep kernel in vector code. One byte lane is one game, and the rules are byte shuffles on
// the piles' classes (lane_tables.hpp). A turn surveys the position, works out the move of every
// case that the policy has, keeps in each lane that of the case which applies there, and makes it.
#if defined(NIMSWEEP_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NIMSWEEP_LANES_INL
#undef NIMSWEEP_LANES_INL
#else
#define NIMSWEEP_LANES_INL
#endif

#include <stop_token>

#include "engine/simulate/lane_dice-inl.hpp"
#include "engine/simulate/lane_piles.hpp"
#include "engine/simulate/lane_tables.hpp"
#include "engine/simulate/lockstep.hpp"
#include "engine/simulate/strip-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nimsweep::HWY_NAMESPACE {

// One turn of the games of a strip.
class LaneTurn {
public:
    HWY_INLINE LaneTurn(const LaneTables& tables, const Block& block, const Dice& dice,
                        LanePiles& piles, std::size_t first_game)
        : tables_(tables),
          dice_(block, dice, first_game, tables.outcomes),
          piles_(piles),
          first_(first_game) {}

    // Returns the number of games in which a move was made.
    HWY_INLINE std::size_t play() {
        const Outlook seen = survey();
        const Lanes going = greater(seen.legal_options, every(0));
        const std::size_t moves = count_lanes(going);
        if (moves > 0) {
            const Bytes case_number = only(going, look_up(tables_.case_numbers, situation(seen)));
            apply_move(choose_move(seen, case_number));
        }
        return moves;
    }

private:
    struct Outlook {
        Bytes nim_sum;
        Bytes legal_options;
    };

    struct LaneMove {
        Bytes pile;
        Bytes amount;
    };

    using Row = std::uint8_t[kStripGames];

    HWY_INLINE std::uint8_t* sizes(std::size_t pile) const { return &piles_[pile].sizes[first_]; }
    HWY_INLINE std::uint8_t* phases(std::size_t pile) const { return &piles_[pile].phases[first_]; }

    // Also fills classes_.
    HWY_INLINE Outlook survey() {
        Outlook seen{every(0), every(tables_.options)};
        std::size_t i = 0;
        for (const LanePile& pile : tables_.piles) {
            const Bytes size_class =
                least(load(sizes(i)), plus_or_255(every(pile.first_repeating), load(phases(i))));
            store(size_class, classes_[i++]);
            seen.nim_sum = seen.nim_sum ^ look_up(pile.values, size_class);
            seen.legal_options = seen.legal_options - look_up(pile.illegal, size_class);
        }
        return seen;
    }

    HWY_INLINE Bytes situation(const Outlook& seen) {
        const Bytes sum_and_form =
            seen.nim_sum + except(dice_.on_form(), every(tables_.for_mistake));
        if (tables_.for_secure.word == 0) return sum_and_form;
        const Lanes secure = equal(count_pool<Pool::winning>(seen), seen.legal_options);
        return sum_and_form + only(secure, every(tables_.for_secure));
    }

    // Where the case's number is 0, the amount is 0.
    HWY_INLINE LaneMove choose_move(const Outlook& seen, const Bytes& case_number) {
        Bytes key = every(0);
        const LaneCase* any_amount = nullptr;
        for (const LaneCase& each : tables_.cases) {
            if (each.rule.pick != Pick::random) {
                const Bytes offer = best_offer(each);
                key = key + only(equal(case_number, every(each.number)), offer);
            } else if (each.rule.pool != Pool::any_amount) {
                const Lanes applies = equal(case_number, every(each.number));
                key = key + only(applies, every(each.first_key) +
                                              random_option(seen, each.rule.pool, applies));
            } else {
                any_amount = &each;
            }
        }
        const LaneMove keyed{look_up(tables_.key_piles, key), look_up(tables_.key_amounts, key)};
        if (any_amount == nullptr) return keyed;
        const LaneMove free = take_any_amount(equal(case_number, every(any_amount->number)));
        return {keyed.pile + free.pile, keyed.amount + free.amount};
    }

    HWY_INLINE Bytes best_offer(const LaneCase& how) const {
        Bytes best = every(0);
        const Row* size_class = classes_;
        for (const ByteTable& keys : how.keys) {
            best = greatest(best, look_up(keys, load(*size_class++)));
        }
        return best;
    }

    HWY_INLINE Bytes random_option(const Outlook& seen, Pool pool, const Lanes& applies) {
        if (pool == Pool::legal) return random_legal_option(only(applies, seen.legal_options));
        const Bytes count = pool == Pool::winning ? count_pool<Pool::winning>(seen)
                                                  : count_pool<Pool::losing>(seen);
        return find_member(dice_.uniform(every(1), only(applies, count)), tables_.options.byte());
    }

    // Draws among the legal options, then steps over the illegal ones of each pile on the way
    // there.
    HWY_INLINE Bytes random_legal_option(const Bytes& count) const {
        Bytes option = dice_.uniform(every(1), count);
        const Row* size_class = classes_;
        for (const LanePile& pile : tables_.piles) {
            const Bytes illegal = look_up(pile.illegal, load(*size_class++));
            option = option + only(greater(option, every(pile.last_option) - illegal), illegal);
        }
        return option;
    }

    // Outside the given lanes, both the pile and the amount are 0.
    HWY_INLINE LaneMove take_any_amount(const Lanes& applies) {
        const Bytes one = only(applies, every(1));
        const std::size_t piles = tables_.piles.size();
        Bytes filled = every(0);
        for (std::size_t i = 0; i < piles; ++i) {
            filled = filled + least(load(sizes(i)), one);
            store(filled, running_counts_[i]);
        }
        const Bytes pile = only(applies, find_member(dice_.uniform(every(1), filled), piles));
        return {pile, one + dice_.uniform(filled, look_up(tables_.largest_moves, pile))};
    }

    // Counts the winning or the losing options, and leaves the count after each in running_counts_.
    template <Pool kPool>
    HWY_INLINE Bytes count_pool(const Outlook& seen) {
        Bytes count = every(0);
        Row* running = running_counts_;
        const Row* size_class = classes_;
        for (const LanePile& pile : tables_.piles) {
            for (const ByteTable& table : pile.changes) {
                const Bytes change = look_up(table, load(*size_class));
                const Lanes wins = equal(change, seen.nim_sum);
                count = plus_one(
                    kPool == Pool::winning ? wins : greater(except(wins, change), every(0)), count);
                store(count, *running++);
            }
            ++size_class;
        }
        return count;
    }

    // Member k of a pool, from 0, comes after every entry at which the running count is k or less.
    HWY_INLINE Bytes find_member(const Bytes& member, std::size_t entries) const {
        const Bytes bound = member + every(1);
        Bytes passed = every(0);
        for (std::size_t i = 0; i + 1 < entries; ++i) {
            passed = plus_one(greater(bound, load(running_counts_[i])), passed);
        }
        return passed;
    }

    HWY_INLINE void apply_move(const LaneMove& move) {
        std::size_t i = 0;
        for (const LanePile& pile : tables_.piles) {
            const Bytes amount = only(equal(move.pile, every(pile.number)), move.amount);
            // A phase that falls below zero wraps to a large byte, which the minimum rejects.
            const Bytes lowered = load(phases(i)) - amount;
            store(least(lowered, lowered + every(pile.period)), phases(i));
            store(minus_or_zero(load(sizes(i)), amount), sizes(i));
            ++i;
        }
    }

    const LaneTables& tables_;
    LaneDice dice_;
    LanePiles& piles_;
    std::size_t first_;
    HWY_ALIGN Row classes_[kMaxPiles];
    HWY_ALIGN Row running_counts_[kMaxOptions];
};

inline std::size_t play_lanes(const LaneTables& tables, const Block& block,
                              const std::stop_token& stop) {
    VectorStream stream(initial_state(block));
    const Bits games = to_bits(block.all_games());
    const DigitTable digits(block.cell.abilities);
    LanePiles piles(tables, block);
    alignas(64) Dice dice{};
    std::size_t wins = 0;
    std::size_t going = block.games;
    std::uint64_t next_refill = tables.turns_between_refills;
    for (dice.turn = 0; going > 0 && !stop.stop_requested(); ++dice.turn) {
        if (dice.turn == next_refill) {
            piles.refill();
            next_refill += tables.turns_between_refills;
        }
        roll(stream, block, games, digits, tables.draws, dice);
        std::size_t moved = 0;
        for (std::size_t first = 0; first < block.games; first += kStripGames) {
            moved += LaneTurn(tables, block, dice, piles, first).play();
        }
        if (dice.turn % 2 == 1) wins += going - moved;  // Player 2 could not move.
        going = moved;
    }
    return wins;
}

}  // namespace nimsweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
