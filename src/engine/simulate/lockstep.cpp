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

}  // namespace

bool needs_draws(const Policy& policy) {
    for (const Form form : kForms) {
        for (const Standing standing : kStandings) {
            if (rule_for(policy, form, standing).pick == Pick::random) return true;
        }
    }
    return false;
}

std::size_t play_lockstep_plain(const Rules& rules, const Block& block,
                                const std::stop_token& stop) {
    const std::size_t piles = rules.piles();
    const bool draws = needs_draws(rules.policy());
    PlainStream stream(initial_state(block));

    // A move is chosen from the piles' classes, which spares the rules a division for each look-up.
    std::vector<Size> sizes(block.games * piles);
    std::vector<Size> classes(sizes.size());
    for (std::size_t i = 0; i < piles; ++i) {
        const Size size_class = rules.pile(i).sequence().class_of(block.cell.sizes[i]);
        for (std::size_t game = 0; game < block.games; ++game) {
            sizes[game * piles + i] = block.cell.sizes[i];
            classes[game * piles + i] = size_class;
        }
    }
    std::vector<std::size_t> going(block.games);
    std::iota(going.begin(), going.end(), 0);

    std::size_t wins = 0;
    Dice dice;
    for (dice.turn = 0; !going.empty() && !stop.stop_requested(); ++dice.turn) {
        roll(stream, block, draws, dice);
        std::size_t moved = 0;
        for (const std::size_t game : going) {
            const Position position(&classes[game * piles], piles);
            const Survey seen = rules.survey(position);
            if (!seen.can_move) continue;
            const Form form = has(dice.on_form, game) ? Form::on_form : Form::mistake;
            int earlier = 1;
            const Move move = rules.choose(position, seen, form, [&](int /*draw*/, int count) {
                return dice.uniform(block, game, std::exchange(earlier, count), count);
            });
            const std::size_t slot = game * piles + move.pile;
            sizes[slot] -= move.amount;
            classes[slot] = rules.pile(move.pile).sequence().class_of(sizes[slot]);
            going[moved++] = game;
        }
        if (dice.turn % 2 == 1) wins += going.size() - moved;  // Player 2 could not move.
        going.resize(moved);
    }
    return wins;
}

}  // namespace nimsweep
