#include "engine/heaps/octal.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "engine/heaps/dice.hpp"
#include "play/turn.hpp"

namespace nimsweep {
namespace {

std::size_t highest_bit(std::uint64_t bits) {
    return static_cast<std::size_t>(63 - std::countl_zero(bits | 1));
}

// kWords is the length of a set of sizes, or 0 for any. Knowing it lets the compiler drop loops.
template <std::size_t kWords>
class OctalGames {
public:
    OctalGames(const OctalTables& tables, const Block& block, std::size_t sizes)
        : tables_(tables),
          sizes_(sizes),
          present_(block.games * words()),
          heaps_(block.games * sizes) {
        for (std::size_t game = 0; game < block.games; ++game) {
            for (const Size heap : block.cell.position()) {
                const auto size = static_cast<std::uint16_t>(heap);
                add_heap(game, size);
                totals_[game].sum ^= tables.value(size);
                totals_[game].legal += tables.legal(size);
            }
        }
    }

    bool can_move(std::size_t game) const { return totals_[game].legal > 0; }

    // Makes the move that the offers give, and returns true. With no offer it does nothing, but by
    // the same steps, on the heap of size 0: a branch here would be mispredicted.
    bool take_offer(std::size_t game, const Offers& offers, Form form) {
        const std::size_t situation = tables_.situation(form, totals_[game].sum);
        const std::uint64_t* offering =
            &offers.sizes[situation * tables_.ranks() * tables_.words()];
        std::uint64_t best = 0;
        std::size_t best_word = 0;
        for (std::size_t rank = 0; rank < tables_.ranks(); ++rank, offering += tables_.words()) {
            for (std::size_t word = 0; word < words(); ++word) {
                const std::uint64_t shared = present_[game * words() + word] & offering[word];
                const std::uint64_t if_empty = shared == 0 ? ~std::uint64_t{0} : 0;
                best = shared | (best & if_empty);
                best_word = (word & ~if_empty) | (best_word & if_empty);
            }
        }
        const std::size_t size = 64 * best_word + highest_bit(best);
        apply(game, size, offers.by_size[situation * tables_.sizes() + size]);
        return size != 0;
    }

    // Makes the move of any rule.
    void move(std::size_t game, const Playbook& playbook, Form form, HeapDice& dice) {
        const auto [sum, legal] = totals_[game];
        const bool has_losing = !playbook.tells_if_all_win(form) || count(game, Pool::losing) > 0;
        const Rule rule = playbook.at(form, standing_with(sum != 0, has_losing));
        if (rule.pick == Pick::random) {
            take_member(game, rule.pool,
                        dice.below(rule.pool == Pool::legal ? legal : count(game, rule.pool)));
        } else {
            take_best(game, rule);
        }
    }

private:
    struct Totals {
        std::uint32_t sum = 0;    // The nim-sum.
        std::uint32_t legal = 0;  // The number of moves.
    };

    std::size_t words() const { return kWords != 0 ? kWords : divide_up(sizes_, 64); }

    // Calls visit(size, heaps) for the game's sizes from the largest, until it returns false.
    template <class Visit>
    void for_each_size(std::size_t game, const Visit& visit) const {
        for (std::size_t word = words(); word-- > 0;) {
            for (std::uint64_t rest = present_[game * words() + word]; rest != 0;) {
                const std::size_t size = 64 * word + highest_bit(rest);
                rest ^= std::uint64_t{1} << size % 64;
                if (!visit(size, std::uint32_t{heaps_[game * sizes_ + size]})) return;
            }
        }
    }

    std::uint32_t count(std::size_t game, Pool pool, std::size_t size) const {
        if (pool == Pool::legal) return tables_.legal(size);
        const std::uint32_t winning = tables_.winning(size, totals_[game].sum);
        return pool == Pool::winning ? winning : tables_.legal(size) - winning;
    }

    std::uint32_t count(std::size_t game, Pool pool) const {
        std::uint32_t total = 0;
        for_each_size(game, [&](std::size_t size, std::uint32_t heaps) {
            total += heaps * count(game, pool, size);
            return true;
        });
        return total;
    }

    // Members of a pool are numbered from 0, in the game's order.
    void take_member(std::size_t game, Pool pool, std::uint32_t member) {
        std::size_t chosen = 0;
        for_each_size(game, [&](std::size_t size, std::uint32_t heaps) {
            chosen = size;
            const std::uint32_t here = heaps * count(game, pool, size);
            if (member < here) return false;
            member -= here;
            return true;
        });
        member %= count(game, pool, chosen);
        const Split* move = tables_.moves(chosen).data();
        if (pool == Pool::legal) {
            move += member;
        } else {
            while (!move->is_in(pool, totals_[game].sum) || member-- > 0) ++move;
        }
        apply(game, chosen, *move);
    }

    void take_best(std::size_t game, Rule rule) {
        std::size_t chosen = 0;
        Split best;
        for_each_size(game, [&](std::size_t size, std::uint32_t) {
            for (const Split& move : tables_.moves(size)) {
                if (!move.is_in(rule.pool, totals_[game].sum)) continue;
                if (chosen != 0 && !prefers(rule.pick, {0, move.amount}, {0, best.amount}))
                    continue;
                chosen = size;
                best = move;
            }
            return true;
        });
        apply(game, chosen, best);
    }

    // Heaps of size 0 are counted like any, but have no moves, so nothing rests on their count.
    void add_heap(std::size_t game, std::size_t size) {
        ++heaps_[game * sizes_ + size];
        present_[game * words() + size / 64] |= std::uint64_t{1} << size % 64;
    }

    void apply(std::size_t game, std::size_t size, Split move) {
        const std::uint64_t was_last = --heaps_[game * sizes_ + size] == 0 ? 1 : 0;
        present_[game * words() + size / 64] &= ~(was_last << size % 64);
        add_heap(game, move.larger);
        add_heap(game, move.smaller);
        totals_[game].sum ^= move.change;
        totals_[game].legal +=
            tables_.legal(move.larger) + tables_.legal(move.smaller) - tables_.legal(size);
    }

    const OctalTables& tables_;
    std::size_t sizes_;
    std::vector<std::uint64_t> present_;  // By game and word.
    std::vector<std::uint16_t> heaps_;    // By game and size.
    std::array<Totals, kBlockGames> totals_{};
};

template <std::size_t kWords>
std::size_t play(const OctalTables& tables, const Block& block, std::size_t sizes,
                 const std::stop_token& stop) {
    OctalGames<kWords> games(tables, block, sizes);
    HeapDice dice(block);
    std::array<std::uint16_t, kBlockGames> going;
    std::iota(going.begin(), going.end(), 0);
    std::array<std::uint16_t, kBlockGames> left_out;
    std::size_t count = games.can_move(0) ? block.games : 0;
    std::size_t second_stuck = 0;
    for (Player mover = 0; count > 0 && !stop.stop_requested(); mover = 1 - mover) {
        const Word on_form = dice.on_form(mover);
        std::size_t left = 0;
        for (const std::uint16_t game : std::span(going).first(count)) {
            left_out[left] = game;
            left += games.take_offer(game, tables.offers(mover), form_of(game, on_form)) ? 0U : 1U;
        }
        for (const std::uint16_t game : std::span(left_out).first(left)) {
            games.move(game, tables.playbook(mover), form_of(game, on_form), dice);
        }
        std::size_t kept = 0;
        for (const std::uint16_t game : std::span(going).first(count)) {
            going[kept] = game;
            kept += games.can_move(game) ? 1U : 0U;
        }
        if (mover == 0) second_stuck += count - kept;
        count = kept;
    }
    return second_stuck;
}

}  // namespace

std::size_t play_octal(const OctalTables& tables, const Block& block, const std::stop_token& stop) {
    const auto sizes = static_cast<std::size_t>(std::ranges::max(block.cell.position())) + 1;
    if (sizes <= 64) return play<1>(tables, block, sizes, stop);
    return sizes <= 128 ? play<2>(tables, block, sizes, stop) : play<0>(tables, block, sizes, stop);
}

}  // namespace nimsweep
