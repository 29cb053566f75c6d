#include "engine/simulate/lockstep.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "engine/simulate/plain_stream.hpp"

namespace nimsweep {
namespace {

void roll(PlainStream& stream, const Block& block, bool draws, Dice& dice) {
    Word second;
    second.fill(dice.turn % 2 == 0 ? 0 : ~std::uint64_t{0});
    dice.on_form = stream.draw_on_form(block.all_games(), second, block.cell.abilities);
    if (!draws) return;
    std::generate_n(dice.words.begin(), Dice::words_for(block),
                    [&stream] { return stream.next(); });
}

// A block's games that are still going.
class PlainGames {
public:
    PlainGames(const PileTables& rules, const Block& block)
        : rules_(rules),
          block_(block),
          piles_(rules.piles()),
          sizes_(block.games * piles_),
          classes_(sizes_.size()),
          sums_(block.games, rules.nim_sum(block.cell.position())),
          going_(block.games) {
        for (std::size_t i = 0; i < piles_; ++i) {
            const Size size_class = rules.pile(i).sequence().class_of(block.cell.sizes[i]);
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
            const std::size_t group =
                2 * std::size_t{has(dice.on_form, game)} + std::size_t{sums_[game] == 0};
            groups[group][counts[group]++] = game;
        }
        going_.clear();
        for (std::size_t group = 0; group < groups.size(); ++group) {
            const Form form = group < 2 ? Form::mistake : Form::on_form;
            const std::span games(groups[group].data(), counts[group]);
            if (group % 2 == 0) {
                play_won(games, form, dice);
            } else {
                play_lost(games, form, dice);
            }
        }
    }

private:
    using Games = std::span<const std::uint16_t>;

    // Classes stand in for the piles' sizes, which spares the rules a division for each look-up.
    Position position(std::size_t game) const { return {&classes_[game * piles_], piles_}; }

    void play_won(Games games, Form form, const Dice& dice) {
        const Rule won = rule_for(rules_.policy(), form, Standing::won);
        const Rule secure = rule_for(rules_.policy(), form, Standing::all_moves_win);
        const bool tells_secure = won != secure;
        for (const std::uint16_t game : games) {
            const bool is_secure =
                tells_secure &&
                rules_.survey(position(game), sums_[game]).standing == Standing::all_moves_win;
            move(game, is_secure ? secure : won, dice);
        }
    }

    // Only here can the mover be without a move.
    void play_lost(Games games, Form form, const Dice& dice) {
        const Rule rule = rule_for(rules_.policy(), form, Standing::lost);
        for (const std::uint16_t game : games) {
            if (can_move(game)) move(game, rule, dice);
        }
    }

    bool can_move(std::size_t game) const {
        for (std::size_t i = 0; i < piles_; ++i) {
            if (position(game)[i] >= rules_.pile(i).amount(0)) return true;
        }
        return false;
    }

    [[gnu::always_inline]] void move(std::uint16_t game, Rule rule, const Dice& dice) {
        int earlier = 1;
        const auto [pile, amount] =
            rules_.choose(position(game), sums_[game], rule, [&](int /*draw*/, int count) {
                return dice.uniform(block_, game, std::exchange(earlier, count), count);
            });
        const std::size_t slot = game * piles_ + pile;
        sizes_[slot] -= amount;
        const GrundySequence& sequence = rules_.pile(pile).sequence();
        const Size before = std::exchange(classes_[slot], sequence.class_of(sizes_[slot]));
        sums_[game] ^= sequence.class_value(before) ^ sequence.class_value(classes_[slot]);
        going_.push_back(game);
    }

    const PileTables& rules_;
    const Block& block_;
    std::size_t piles_;
    std::vector<Size> sizes_;  // By game and pile.
    std::vector<Size> classes_;
    std::vector<int> sums_;  // The nim-sum of each game.
    std::vector<std::uint16_t> going_;
};

}  // namespace

bool needs_draws(const Policy& policy) {
    for (const Form form : kForms) {
        for (const Standing standing : kStandings) {
            if (rule_for(policy, form, standing).pick == Pick::random) return true;
        }
    }
    return false;
}

std::size_t play_lockstep_plain(const PileTables& rules, const Block& block,
                                const std::stop_token& stop) {
    const bool draws = needs_draws(rules.policy());
    PlainStream stream(initial_state(block));
    PlainGames games(rules, block);
    std::size_t wins = 0;
    Dice dice{};
    for (; games.going() > 0 && !stop.stop_requested(); ++dice.turn) {
        roll(stream, block, draws, dice);
        const std::size_t before = games.going();
        games.play_turn(dice);
        if (dice.turn % 2 == 1) wins += before - games.going();  // Player 2 could not move.
    }
    return wins;
}

}  // namespace nimsweep
