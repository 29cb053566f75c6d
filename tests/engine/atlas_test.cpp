#include "engine/limit/atlas.hpp"

#include <gmock/gmock.h>

#include "nimsweep/engines.hpp"
#include "support/games.hpp"
#include "support/table.hpp"

namespace nimsweep::test {
namespace {

Verdict verdict_on(const Game& game, const std::vector<double>& abilities) {
    Verdict verdict;
    for (const double p1 : abilities) {
        for (const double p2 : abilities) {
            const Limit found = limit(game, p1, p2);
            verdict.add({p1, p2}, found.w1, found.rate);
        }
    }
    return verdict;
}

TEST(Atlas, MatchesTheReference) {
    std::vector<MoveSet> sets;
    for (const Row& row : read_table("reference/atlas.csv")) {
        SCOPED_TRACE(row.line);
        sets.push_back(row.game().piles()[0]);
        const Verdict verdict =
            verdict_on(row.game(), {0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9});
        EXPECT_EQ(verdict.cycle, row.whole("cycle"));
        EXPECT_NEAR(verdict.equation3_error.value(), row.real("eq3_error"), 1e-9);
        EXPECT_EQ(!verdict.weaker_holds, row.text("better_player_wins") == "true");
        EXPECT_EQ(!verdict.equals_uneven, row.text("equal_players_even") == "true");
    }
    EXPECT_EQ(move_set_family(10, 3), sets);
}

TEST(Atlas, OneTwoSixSevenConvergesYetFavoursTheWeakerPlayer) {
    const Game game = game_of({{1, 2, 6, 7}});
    const Verdict verdict = verdict_on(game, {0.1, 0.05});
    EXPECT_EQ(verdict.cycle, 1);
    EXPECT_EQ(verdict.weaker_holds.value().p1, 0.1);
    EXPECT_EQ(verdict.weaker_holds.value().p2, 0.05);
    EXPECT_NEAR(limit(game, 0.1, 0.05).w1[0], 0.487, 5e-4);
}

TEST(Atlas, AbilitiesZeroAndOneAreNoCounterexamples) {
    const Verdict verdict = verdict_on(game_of({{1, 2, 3}}), {0, 1});
    EXPECT_FALSE(verdict.weaker_holds || verdict.equals_uneven);
}

TEST(Atlas, TheSlowestRateIsUnknownIfAnyIs) {
    Verdict verdict;
    for (const double rate : {0.5, 0.9, 0.7}) verdict.add({0.5, 0.5}, {0.5}, rate);
    EXPECT_EQ(verdict.slowest_rate, 0.9);
    verdict.add({0.5, 0.5}, {0.5}, std::nullopt);
    verdict.add({0.5, 0.5}, {0.5}, 0.95);
    EXPECT_EQ(verdict.slowest_rate, std::nullopt);
}

TEST(Atlas, AFamilyHoldsEverySetWithOne) {
    EXPECT_THAT(move_set_family(5, 1), testing::ElementsAre(MoveSet({1})));
    EXPECT_EQ(move_set_family(30, 4).size(), 29 * 28 * 27 / 6);
    EXPECT_THROW(move_set_family(2, 3), InputError);
    EXPECT_THROW(move_set_family(100, 10), InputError);
}

}  // namespace
}  // namespace nimsweep::test
