#include "engine/simulate/lockstep.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace nimsweep {
namespace {

// A block's games that are still going.
class PlainGames {
public:
    PlainGames(const PileTables& tables, const Block& block)
        : tables_(tables),
          block_(block),
          piles_(tables.piles()),
          sizes_(block.games * piles_),
          classes_(sizes_.size()),
          sums_(block.games, tables.judge().nim_sum(block.cell.position())),
          going_(block.games) {
        for (std::size_t i = 0; i < piles_; ++i) {
            const Size size_class = tables.pile(i).sequence().class_of(block.cell.sizes[i]);
            for (std::size_t game = 0; game < block.games; ++game) {
                sizes_[game * piles_ + i] = block.cell.sizes[i];
                classes_[game * piles_ + i] = size_class;
            }
        }
        std::iota(going_.begin(), going_.end(), 0);
    }

    std::size_t going() const { return going_.size(); }

    // Games in the same situation move one after another, so that the rules' branches are foreseen.
    void play_turn(const Dice& dice) {
        std::array<std::array<std::uint16_t, kBlockGames>, 4> groups;
        std::array<std::size_t, 4> counts{};
        for (const std::uint16_t game : going_) {
            const std::size_t group = 2 * std::size_t{has(dice.on_form, game)} +
                                      std::size_t{!sums_[game].mover_wins(tables_.convention())};
            groups[group][counts[group]++] = game;
        }
        going_.clear();
        for (std::size_t group = 0; group < groups.size(); ++group) {
            const Form form = group < 2 ? Form::mistake : Form::on_form;
            const std::span games(groups[group].data(), counts[group]);
            play_group(games, form, group % 2 == 0, dice);
        }
    }

private:
    using Games = std::span<const std::uint16_t>;

    Position position(std::size_t game) const { return {&classes_[game * piles_], piles_}; }

    void play_group(Games games, Form form, bool won, const Dice& dice) {
        const Playbook& playbook = tables_.playbook(dice.turn % 2);
        const Rule usual = playbook.at(form, won ? Standing::won : Standing::lost);
        const bool may_be_over = won == mover_wins_at_end(tables_.convention());
        const bool tells_if_all_win = won && playbook.tells_if_all_win(form);
        for (const std::uint16_t game : games) {
            if (may_be_over && !can_move(game)) continue;
            const bool all_win =
                tells_if_all_win && !tables_.has_losing_move(position(game), sums_[game]);
            move(game, all_win ? playbook.at(form, Standing::all_moves_win) : usual, dice);
        }
    }

    bool can_move(std::size_t game) const {
        for (std::size_t i = 0; i < piles_; ++i) {
            if (position(game)[i] >= tables_.pile(i).amount(0)) return true;
        }
        return false;
    }

    [[gnu::always_inline]] void move(std::uint16_t game, Rule rule, const Dice& dice) {
        int earlier = 1;
        const auto [pile, amount, place] =
            tables_.choose(position(game), sums_[game], rule, [&](int count) {
                return dice.uniform(block_, game, std::exchange(earlier, count), count);
            });
        const std::size_t slot = game * piles_ + pile;
        sizes_[slot] -= amount;
        const GrundySequence& sequence = tables_.pile(pile).sequence();
        const Size before = std::exchange(classes_[slot], sequence.class_of(sizes_[slot]));
        sums_[game] =
            sums_[game].changed(sequence.class_value(before), sequence.class_value(classes_[slot]));
        going_.push_back(game);
    }

    const PileTables& tables_;
    const Block& block_;
    std::size_t piles_;
    std::vector<Size> sizes_;  // By game and pile.
    std::vector<Size> classes_;
    std::vector<NimSum> sums_;
    std::vector<std::uint16_t> going_;
};

}  // namespace

void roll(PlainStream& stream, const Block& block, bool draws, Dice& dice) {
    Word second;
    second.fill(dice.turn % 2 == 0 ? 0 : ~std::uint64_t{0});
    dice.on_form = stream.draw_on_form(block.all_games(), second, block.cell.abilities);
    if (!draws) return;
    std::generate_n(dice.words.begin(), Dice::words_for(block),
                    [&stream] { return stream.next(); });
}

std::size_t play_lockstep_plain(const PileTables& tables, const Block& block,
                                const std::stop_token& stop) {
    PlainStream stream(initial_state(block));
    PlainGames games(tables, block);
    std::size_t second_stuck = 0;
    Dice dice{};
    for (; games.going() > 0 && !stop.stop_requested(); ++dice.turn) {
        roll(stream, block, tables.playbook(dice.turn % 2).uses(Pick::random), dice);
        const std::size_t before = games.going();
        games.play_turn(dice);
        if (dice.turn % 2 == 1) second_stuck += before - games.going();
    }
    return second_stuck;
}

}  // namespace nimsweep
