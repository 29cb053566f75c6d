#include "engine/simulate/sliced.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "engine/simulate/plain_stream.hpp"

namespace nimsweep {
namespace {

using Numbers = std::array<int, kBlockGames>;

// A number below `count` for each of `games`, from as many words as it has binary digits.
// Games that draw too large a number draw again.
Numbers draw_below(PlainStream& stream, Word games, int count) {
    Numbers numbers{};
    const auto digits = static_cast<std::size_t>(std::bit_width(static_cast<unsigned>(count - 1)));
    while (digits > 0 && games != Word{}) {
        std::array<Word, 6> words{};
        for (std::size_t digit = digits; digit-- > 0;) words[digit] = stream.next();
        Word rejected{};
        for (std::size_t game = 0; game < kBlockGames; ++game) {
            if (!has(games, game)) continue;
            numbers[game] = 0;
            for (std::size_t digit = 0; digit < digits; ++digit) {
                if (has(words[digit], game)) numbers[game] |= 1 << digit;
            }
            if (numbers[game] >= count) include(rejected, game);
        }
        games = rejected;
    }
    return numbers;
}

void take_sticks(PlainStream& stream, const Word& games, std::uint64_t amounts, Numbers& sizes) {
    const Numbers choices = draw_below(stream, games, std::popcount(amounts));
    for (std::size_t game = 0; game < kBlockGames; ++game) {
        if (!has(games, game)) continue;
        std::uint64_t rest = amounts;
        for (int skip = choices[game]; skip > 0; --skip) rest &= rest - 1;
        sizes[game] = std::max(0, sizes[game] - 1 - std::countr_zero(rest));
    }
}

}  // namespace

SlicedTable::SlicedTable(const PileTables& rules) : pile(rules.pile(0)) {
    std::vector<Chance> chances;
    turns.resize(static_cast<std::size_t>(pile.sequence().classes()));
    for (Size size = pile.moves().smallest(); size < pile.sequence().classes(); ++size) {
        SlicedTurn& turn = turns[static_cast<std::size_t>(size)];
        rules.list_chances({&size, 1}, chances);
        for (const Chance& chance : chances) {
            const std::uint64_t bit = std::uint64_t{1} << (chance.move.amount - 1);
            if (chance.on_form > 0) turn.on_form |= bit;
            if (chance.mistake > 0) turn.mistake |= bit;
        }
        // Amounts are equally likely only before they are cut to the pile's size.
        if (rules.policy().mistake == Mistake::any_amount) {
            turn.mistake = ~std::uint64_t{0} >> (64 - pile.moves().largest());
        }
    }
}

std::size_t play_sliced_plain(const SlicedTable& table, const Block& block) {
    PlainStream stream(initial_state(block));
    const auto start = static_cast<int>(block.cell.sizes[0]);
    Numbers sizes{};
    std::fill_n(sizes.begin(), block.games, start);
    Word second{};  // The games in which Player 2 is to move.

    for (int size = start; size >= table.pile.moves().smallest(); --size) {
        Word here{};
        for (std::size_t game = 0; game < block.games; ++game) {
            if (sizes[game] == size) include(here, game);
        }
        if (here == Word{}) continue;
        const SlicedTurn& turn =
            table.turns[static_cast<std::size_t>(table.pile.sequence().class_of(size))];
        const Word on_form = turn.on_form == turn.mistake
                                 ? here
                                 : stream.draw_on_form(here, second, block.cell.abilities);
        Word mistaken{};
        for (std::size_t i = 0; i < kWordParts; ++i) {
            mistaken[i] = here[i] & ~on_form[i];
            second[i] ^= here[i];
        }
        take_sticks(stream, on_form, turn.on_form, sizes);
        take_sticks(stream, mistaken, turn.mistake, sizes);
    }
    return count_games(second);  // Whoever is left to move has lost.
}

}  // namespace nimsweep
