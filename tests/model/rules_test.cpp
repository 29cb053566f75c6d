#include "tables/pile_tables.hpp"

#include <gmock/gmock.h>

#include <map>
#include <utility>

#include "notation/english.hpp"
#include "support/games.hpp"

namespace nimsweep::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pair;

using Shares = std::map<std::pair<std::size_t, int>, double>;  // By pile and amount.

Shares listed(const PileTables& rules, Position position, Form form) {
    std::vector<Chance> chances;
    rules.list_chances(position, chances);
    EXPECT_LE(chances.size(), rules.most_chances());
    Shares shares;
    for (const Chance& chance : chances) {
        const double share = form == Form::on_form ? chance.on_form : chance.mistake;
        if (share > 0) shares[{chance.move.pile, chance.move.amount}] += share;
    }
    return shares;
}

// Tries every outcome of the two draws that a move can need.
Shares sampled(const PileTables& rules, Position position, Form form) {
    const Survey seen = rules.survey(position);
    Shares shares;
    if (!seen.can_move) return shares;
    std::array counts{1, 1};
    for (int first = 0; first < counts[0]; ++first) {
        for (int second = 0; second < counts[1]; ++second) {
            const Move move = rules.choose(position, form, [&](int draw, int count) {
                counts.at(static_cast<std::size_t>(draw)) = count;
                return draw == 0 ? first : second;
            });
            shares[{move.pile, move.amount}] += 1.0 / (counts[0] * counts[1]);
        }
    }
    return shares;
}

Shares shares_in(const Game& game, const std::vector<Size>& position, Form form) {
    return listed(PileTables(game, position), position, form);
}

auto move(std::size_t pile, int amount, double share) {
    return Pair(Pair(pile, amount), DoubleNear(share, 1e-15));
}

TEST(PileTables, SampledMovesHaveTheListedChances) {
    Draws draws(2);
    for (const Policy& policy : all_policies()) {
        const int piles = draws.between(1, 4);
        const Game game = draws.game(piles, 9, 4, policy);
        std::vector<Size> position(game.piles().size(), 20);
        const PileTables rules(game, position);
        SCOPED_TRACE(describe(game));
        for (int trial = 0; trial < 30; ++trial) {
            for (Size& size : position) size = draws.between(0, trial % 2 == 0 ? 4 : 20);
            for (const Form form : kForms) {
                const Shares expected = listed(rules, position, form);
                Shares found = sampled(rules, position, form);
                ASSERT_EQ(found.size(), expected.size());
                for (const auto& [key, share] : expected) ASSERT_NEAR(found[key], share, 1e-14);
            }
        }
    }
}

TEST(PileTables, WinningMovesAreThoseThatLeaveANimSumOfZero) {
    Draws draws(3);
    for (int trial = 0; trial < 40; ++trial) {
        // The larger of these have too many classes for a table of masks.
        const Game game = draws.game(3, draws.one_of<int>({8, 3000}), 8, {});
        std::vector<Size> position(3);
        for (Size& size : position) size = draws.between(0, 30'000);
        const PileTables rules(game, position);
        const Survey seen = rules.survey(position);
        std::vector<Move> expected;
        for (const Move& each : rules.list_moves(seen.legal)) {
            std::vector<Size> next = position;
            next[each.pile] -= each.amount;
            if (rules.nim_sum(next) == 0) expected.push_back(each);
        }
        EXPECT_EQ(rules.list_moves(seen.winning), expected) << describe(game);
    }
}

TEST(PileTables, TiesGoToTheFirstPile) {
    const Game game = game_of({{1, 2, 3}, {1, 2, 3}, {1, 2, 3}});
    EXPECT_THAT(shares_in(game, {3, 3, 3}, Form::on_form), ElementsAre(move(0, 3, 1)));
    EXPECT_THAT(shares_in(game, {0, 3, 3}, Form::on_form), ElementsAre(move(1, 1, 1)));
}

TEST(PileTables, TheSmallestMistakeIsMadeEvenIfItWins) {
    EXPECT_THAT(shares_in(game_of({{1, 2, 3}}), {5}, Form::mistake), ElementsAre(move(0, 1, 1)));
}

TEST(PileTables, ALosingMistakeIsOnFormWhereEveryMoveWins) {
    const Game game = game_of({{1, 3}}, {.mistake = Mistake::losing});
    EXPECT_THAT(shares_in(game, {5}, Form::mistake), ElementsAre(move(0, 3, 1)));
}

TEST(PileTables, AnyAmountSkipsEmptyPilesAndIsCutToThePile) {
    const Game game = game_of({{1, 4}, {1, 4}}, {.mistake = Mistake::any_amount});
    EXPECT_THAT(shares_in(game, {0, 2}, Form::mistake),
                ElementsAre(move(1, 1, 0.25), move(1, 2, 0.75)));
}

}  // namespace
}  // namespace nimsweep::test
