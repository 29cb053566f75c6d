#include "store/side_files.hpp"

#include <gmock/gmock.h>

#include <fstream>

#include "nimsweep/error.hpp"
#include "store/scratch_folder.hpp"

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

}  // namespace
}  // namespace nimsweep
