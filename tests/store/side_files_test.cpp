#include "store/side_files.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <numeric>

#include "nimsweep/error.hpp"
#include "store/saved_work.hpp"
#include "store/scratch_folder.hpp"
#include "store/sealed_file.hpp"

namespace nimsweep {
namespace {

TEST(WriterLock, KeepsASecondWriterOutOfOneFileOnly) {
    const ScratchFolder folder;
    const WriterLock first(folder / "a.h5");
    EXPECT_THAT([&] { const WriterLock second(folder / "a.h5"); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("in use")));
    EXPECT_TRUE(WriterLock(folder / "b.h5").is_enforced());
}

TEST(WriterLock, TakesOverWhatAKilledRunLeftAndLeavesNothing) {
    const ScratchFolder folder;
    std::ofstream(folder / ".a.h5.nimsweep-lock").close();
    EXPECT_TRUE(WriterLock(folder / "a.h5").is_enforced());
    EXPECT_EQ(folder.files(), 0);
}

TEST(SideFiles, FitBesideTheLongestNames) {
    const std::string stem(254, 'x');
    EXPECT_LE(draft_path(stem + "a").native().size(), 255);
    EXPECT_NE(draft_path(stem + "a"), draft_path(stem + "b"));
}

TEST(SealedFile, GivesAnyPartBackButNoneThatIsChangedMovedOrForeign) {
    const ScratchFolder folder;
    std::vector<double> values(300'000);  // Three blocks.
    std::iota(values.begin(), values.end(), 0);
    write_sealed(folder / "a", 1, std::as_bytes(std::span(values)));
    std::vector<double> part(3);
    const auto reads = [&](const char* name, std::uint64_t key, std::uint64_t first) {
        return read_sealed(folder / name, key, 8 * first, std::as_writable_bytes(std::span(part)));
    };
    EXPECT_TRUE(reads("a", 1, 131'071));
    EXPECT_THAT(part, testing::ElementsAre(131'071, 131'072, 131'073));
    EXPECT_FALSE(reads("a", 1, 299'998));
    EXPECT_FALSE(reads("a", 2, 0));
    std::filesystem::copy(folder / "a", folder / "b");
    EXPECT_FALSE(reads("b", 1, 0));

    std::fstream(folder / "a").seekp(1'500'000).put('x');
    EXPECT_TRUE(reads("a", 1, 0));
    EXPECT_FALSE(reads("a", 1, 131'071));
    std::filesystem::resize_file(folder / "a", (1U << 20) + 8);  // Just after the first block.
    EXPECT_FALSE(reads("a", 1, 0));
}

TEST(SavedWork, CountsAStageOnlyOnceItsPartsCoverIt) {
    const Checkpoints::Stage early{.pair = 3, .step = 1, .values = 10};
    const Checkpoints::Stage late{.pair = 3, .step = 2, .values = 10};
    std::vector<StatePart> parts{{late, 6, 4}, {early, 4, 6}, {late, 0, 5}, {early, 0, 5}};
    EXPECT_THAT(whole_stages(parts), testing::ElementsAre(early));
    parts.push_back({late, 5, 1});
    EXPECT_THAT(whole_stages(parts), testing::ElementsAre(early, late));
}

}  // namespace
}  // namespace nimsweep
