#include "nimsweep/grid.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "nimsweep/error.hpp"
#include "study/cell.hpp"
#include "support/games.hpp"

namespace nimsweep::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Grid, AxesAreSortedAndFreeOfRepeats) {
    const Grid grid({0.9, 0.1, 0.9}, {0.5}, {{7, 0, 7, 3}});
    EXPECT_THAT(grid.p1(), ElementsAre(0.1, 0.9));
    EXPECT_THAT(grid.sizes()[0], ElementsAre(0, 3, 7));
    EXPECT_EQ(grid.cells(), 6);
}

TEST(Grid, NegativeZeroIsZero) {
    EXPECT_FALSE(std::signbit(Grid({-0.0}, {0.5}, {{1}}).p1()[0]));
}

TEST(Grid, TheLastPileVariesFastest) {
    const Grid grid({0.1, 0.2}, {0.3, 0.4, 0.5}, {{1, 2}, {10, 20, 30}});
    const Cell cell = cell_at(grid, ((1 * 3 + 1) * 2 + 0) * 3 + 2);
    EXPECT_EQ(cell.abilities.p1, 0.2);
    EXPECT_EQ(cell.abilities.p2, 0.4);
    EXPECT_THAT(std::vector(cell.position().begin(), cell.position().end()), ElementsAre(1, 30));
}

TEST(Grid, ValuesOutOfRangeAreRefused) {
    for (const double ability : {-0.1, 1.1, std::nan("")}) {
        EXPECT_THROW(Grid({ability}, {0.5}, {{1}}), InputError) << ability;
        EXPECT_THROW(Grid({0.5}, {ability}, {{1}}), InputError) << ability;
    }
    EXPECT_THROW(Grid({0.5}, {0.5}, {{-1}}), InputError);
    EXPECT_THROW(Grid({0.5}, {0.5}, {{kMaxSweepSize + 1}}), InputError);
    EXPECT_EQ(Grid({0}, {1}, {{0, kMaxSweepSize}}).cells(), 2);
}

TEST(Grid, EmptyAxesAreRefused) {
    EXPECT_THROW(Grid({}, {0.5}, {{1}}), InputError);
    EXPECT_THROW(Grid({0.5}, {0.5}, {{1}, {}}), InputError);
    EXPECT_THROW(Grid({0.5}, {0.5}, {}), InputError);
}

TEST(Grid, ACellCountThatWrapsToZeroIsRefused) {
    EXPECT_THAT([] { return Grid({0.5}, {0.5}, std::vector(16, from_to(1, 16))); },
                ThrowsMessage<InputError>(HasSubstr("1.84e+19 cells")));
}

TEST(Grid, NeedsOneAxisForEachPile) {
    EXPECT_THAT(
        [] {
            check_fit(game_of({{1}, {1}}), Grid({0.5}, {0.5}, {{1}}));
        },
        ThrowsMessage<InputError>(HasSubstr("2 piles")));
}

}  // namespace
}  // namespace nimsweep::test
