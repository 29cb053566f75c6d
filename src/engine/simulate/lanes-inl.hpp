// The lockstep kernel in vector code. One byte lane is one game, and the rules are byte shuffles on
// the piles' classes (lane_tables.hpp). A turn surveys the position, works out the move of every
// rule that the policy has, keeps in each lane the move of the rule that applies there, and makes
// it.
#if defined(NIMSWEEP_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NIMSWEEP_LANES_INL
#undef NIMSWEEP_LANES_INL
#else
#define NIMSWEEP_LANES_INL
#endif

#include <stop_token>

#include "engine/simulate/lane_piles.hpp"
#include "engine/simulate/lane_tables.hpp"
#include "engine/simulate/lockstep.hpp"
#include "engine/simulate/vector_stream-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nimsweep::HWY_NAMESPACE {

constexpr hn::Repartition<std::uint8_t, decltype(kU64)> kU8;
constexpr hn::Repartition<std::int8_t, decltype(kU64)> kI8;
constexpr hn::Repartition<std::uint16_t, decltype(kU64)> kU16;
constexpr hn::Repartition<std::uint32_t, decltype(kU64)> kU32;
constexpr std::size_t kLanes = hn::MaxLanes(kU8);
using Bytes = hn::Vec<decltype(kU8)>;
using Lanes = hn::Mask<decltype(kU8)>;

HWY_INLINE Bytes every(std::size_t byte) {
    return hn::Set(kU8, static_cast<std::uint8_t>(byte));
}

HWY_INLINE Lanes nonzero(Bytes bytes) {
    return hn::Ne(bytes, hn::Zero(kU8));
}

HWY_INLINE Bytes look_up(const ByteTable& table, Bytes index) {
    const Bytes within = hn::And(index, every(15));
    Bytes result = hn::TableLookupBytes(hn::LoadDup128(kU8, table[0].bytes.data()), within);
    Bytes piece_start = hn::Xor(index, within);
    for (auto piece = table.begin() + 1; piece != table.end(); ++piece) {
        piece_start = hn::Sub(piece_start, every(16));
        const Bytes found = hn::TableLookupBytes(hn::LoadDup128(kU8, piece->bytes.data()), within);
        result = hn::IfThenElse(hn::Eq(piece_start, hn::Zero(kU8)), found, result);
    }
    return result;
}

// One turn of the games that share a vector.
class LaneTurn {
public:
    HWY_INLINE LaneTurn(const LaneTables& tables, const Block& block, const Dice& dice,
                        LanePiles& piles, std::size_t first_game)
        : tables_(tables), block_(block), dice_(dice), piles_(piles), first_(first_game) {}

    // Returns the number of games in which a move was made.
    HWY_INLINE std::size_t play() {
        const Lanes going = can_move();
        if (hn::AllFalse(kU8, going)) return 0;
        survey();
        const Bytes rule_number = look_up(tables_.rule_numbers, situation());
        LaneMove move = choose_move(going, rule_number);
        move.amount = hn::IfThenElseZero(going, move.amount);
        apply_move(move);
        return hn::CountTrue(kU8, going);
    }

private:
    struct LaneMove {
        Bytes pile;
        Bytes amount;
    };

    HWY_INLINE Bytes size(std::size_t pile) const {
        return hn::Load(kU8, &piles_[pile].sizes[first_]);
    }

    HWY_INLINE Bytes phase(std::size_t pile) const {
        return hn::Load(kU8, &piles_[pile].phases[first_]);
    }

    HWY_INLINE Lanes can_move() const {
        Bytes spare = hn::Zero(kU8);
        std::size_t i = 0;
        for (const LanePile& pile : tables_.piles) {
            spare = hn::Or(spare, hn::SaturatedSub(size(i++), every(pile.smallest_move - 1U)));
        }
        return nonzero(spare);
    }

    HWY_INLINE void survey() {
        Bytes sum = hn::Zero(kU8);
        Bytes* change = changes_;
        std::size_t i = 0;
        for (const LanePile& pile : tables_.piles) {
            const Bytes size_class =
                hn::Min(size(i), hn::SaturatedAdd(every(pile.first_repeating), phase(i)));
            sum = hn::Xor(sum, look_up(pile.values, size_class));
            for (const ByteTable& table : pile.changes) *change++ = look_up(table, size_class);
            ++i;
        }
        nim_sum_ = sum;
    }

    // Where an option belongs to a pool. For Pool::any_amount the "options" are the piles.
    template <Pool kPool>
    HWY_INLINE Lanes in_pool(std::size_t option) const {
        if constexpr (kPool == Pool::any_amount) return nonzero(size(option));
        const Bytes change = changes_[option];
        if constexpr (kPool == Pool::winning) return hn::Eq(change, nim_sum_);
        if constexpr (kPool == Pool::legal) return nonzero(change);
        return hn::AndNot(hn::Eq(change, nim_sum_), nonzero(change));
    }

    // 3 * Form + Standing.
    HWY_INLINE Bytes situation() const {
        Bytes standing = every(static_cast<std::size_t>(Standing::won));
        if (tables_.tells_secure_from_won) {
            Lanes can_lose = in_pool<Pool::losing>(0);
            for (std::size_t option = 1; option < tables_.options; ++option) {
                can_lose = hn::Or(can_lose, in_pool<Pool::losing>(option));
            }
            standing = hn::IfThenElse(can_lose, standing,
                                      every(static_cast<std::size_t>(Standing::secure)));
        }
        standing = hn::IfThenElseZero(nonzero(nim_sum_), standing);
        const auto* form_bits =
            reinterpret_cast<const std::uint8_t*>(dice_.on_form.data()) + first_ / 8;
        return hn::Add(standing, hn::IfThenZeroElse(hn::LoadMaskBits(kU8, form_bits), every(3)));
    }

    HWY_INLINE LaneMove choose_move(Lanes going, Bytes rule_number) {
        Bytes option = hn::Zero(kU8);
        Lanes any_amount = nonzero(option);
        std::size_t number = 0;
        for (const Rule rule : tables_.rules) {
            const Lanes applies = hn::And(going, hn::Eq(rule_number, every(number++)));
            Bytes picked = option;
            switch (rule.pool) {
                case Pool::legal: picked = pick<Pool::legal>(rule.pick, applies); break;
                case Pool::winning: picked = pick<Pool::winning>(rule.pick, applies); break;
                case Pool::losing: picked = pick<Pool::losing>(rule.pick, applies); break;
                case Pool::any_amount: any_amount = applies; break;
            }
            option = hn::IfThenElse(applies, picked, option);
        }
        LaneMove move{look_up(tables_.option_piles, option),
                      look_up(tables_.option_amounts, option)};
        if (!hn::AllFalse(kU8, any_amount)) {
            const Bytes pile = pick_at_random<Pool::any_amount>(tables_.piles.size(), any_amount);
            const Bytes less = uniform(1, look_up(tables_.largest_moves, pile), any_amount);
            move.pile = hn::IfThenElse(any_amount, pile, move.pile);
            move.amount = hn::IfThenElse(any_amount, hn::Add(less, every(1)), move.amount);
        }
        return move;
    }

    template <Pool kPool>
    HWY_INLINE Bytes pick(Pick how, Lanes applies) {
        if (how == Pick::random) return pick_at_random<kPool>(tables_.options, applies);
        Bytes best = hn::Zero(kU8);
        for (const RankedOption& each :
             how == Pick::largest ? tables_.towards_largest : tables_.towards_smallest) {
            const Bytes option = hn::BitCast(kU8, hn::Set(kU32, each.repeated));
            best = hn::IfThenElse(in_pool<kPool>(each.option), option, best);
        }
        return best;
    }

    // Member k of a pool, from 0, is the first option at which the running count exceeds k.
    template <Pool kPool>
    HWY_INLINE Bytes pick_at_random(std::size_t options, Lanes applies) {
        Bytes count = hn::Zero(kU8);
        for (std::size_t option = 0; option < options; ++option) {
            count = hn::Sub(count, hn::VecFromMask(kU8, in_pool<kPool>(option)));
            running_counts_[option] = count;
        }
        const auto member = hn::BitCast(kI8, uniform(0, count, applies));
        auto first = hn::BitCast(kI8, every(options));
        for (std::size_t option = 0; option < options; ++option) {
            const auto exceeds = hn::Gt(hn::BitCast(kI8, running_counts_[option]), member);
            first = hn::Add(first, hn::VecFromMask(kI8, exceeds));
        }
        return hn::BitCast(kU8, first);
    }

    // Dice::uniform() in the lanes where it applies.
    HWY_INLINE Bytes uniform(int draw, Bytes count, Lanes applies) const {
        count = hn::IfThenElseZero(applies, count);
        const auto even = hn::And(hn::BitCast(kU16, count), hn::Set(kU16, 0xFF));
        const auto odd = hn::ShiftRight<8>(hn::BitCast(kU16, count));
        const auto even_bits = hn::BitCast(kU16, hn::LoadU(kU8, dice_.bytes(draw, first_)));
        const auto odd_bits = hn::BitCast(kU16, hn::LoadU(kU8, dice_.bytes(draw, first_ + 1)));
        const auto doubtful = hn::Or(hn::SaturatedSub(even, hn::Mul(even_bits, even)),
                                     hn::SaturatedSub(odd, hn::Mul(odd_bits, odd)));
        if (HWY_UNLIKELY(!hn::AllTrue(kU16, hn::Eq(doubtful, hn::Zero(kU16))))) {
            return uniform_lane_by_lane(draw, count);
        }
        return hn::BitCast(kU8, hn::Or(hn::MulHigh(even_bits, even),
                                       hn::ShiftLeft<8>(hn::MulHigh(odd_bits, odd))));
    }

    HWY_INLINE Bytes uniform_lane_by_lane(int draw, Bytes count) const {
        HWY_ALIGN std::uint8_t lanes[kLanes];
        hn::Store(count, kU8, lanes);
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            if (lanes[lane] == 0) continue;
            lanes[lane] =
                static_cast<std::uint8_t>(dice_.uniform(block_, first_ + lane, draw, lanes[lane]));
        }
        return hn::Load(kU8, lanes);
    }

    HWY_INLINE void apply_move(const LaneMove& move) {
        std::size_t i = 0;
        for (const LanePile& pile : tables_.piles) {
            const Bytes amount = hn::IfThenElseZero(hn::Eq(move.pile, every(i)), move.amount);
            // A phase that falls below zero wraps to a large byte, which the minimum rejects.
            const Bytes lowered = hn::Sub(phase(i), amount);
            hn::Store(hn::Min(lowered, hn::Add(lowered, every(pile.period))), kU8,
                      &piles_[i].phases[first_]);
            hn::Store(hn::SaturatedSub(size(i), amount), kU8, &piles_[i].sizes[first_]);
            ++i;
        }
    }

    const LaneTables& tables_;
    const Block& block_;
    const Dice& dice_;
    LanePiles& piles_;
    std::size_t first_;
    Bytes nim_sum_;
    Bytes changes_[kMaxOptions];
    Bytes running_counts_[kMaxOptions];
};

HWY_INLINE void roll(VectorStream& stream, const Block& block, const Bits& games, int draws,
                     Dice& dice) {
    const Bits second = repeated(dice.turn % 2 == 0 ? 0 : ~std::uint64_t{0});
    store(stream.draw_on_form(games, second, block.cell.abilities), dice.on_form);
    const std::size_t words = Dice::words_for(block);
    for (std::size_t draw = 0; draw < static_cast<std::size_t>(draws); ++draw) {
        for (std::size_t i = 0; i < words; ++i) store(stream.next(), dice.words[draw][i]);
    }
}

inline std::size_t play_lanes(const LaneTables& tables, const Block& block,
                              const std::stop_token& stop) {
    VectorStream stream(initial_state(block));
    const Bits games = to_bits(block.all_games());
    LanePiles piles(tables, block);
    alignas(64) Dice dice;
    std::size_t wins = 0;
    std::size_t going = block.games;
    std::uint64_t next_refill = tables.turns_between_refills;
    for (dice.turn = 0; going > 0 && !stop.stop_requested(); ++dice.turn) {
        if (dice.turn == next_refill) {
            piles.refill();
            next_refill += tables.turns_between_refills;
        }
        roll(stream, block, games, tables.draws, dice);
        std::size_t moved = 0;
        for (std::size_t first = 0; first < block.games; first += kLanes) {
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
