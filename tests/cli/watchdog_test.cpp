#include "cli/parallel/watchdog.hpp"

#include <gtest/gtest.h>

namespace nimsweep::cli {
namespace {

using namespace std::chrono_literals;

// Exits with success if the watchdog lets a step of this length finish.
void guard(std::chrono::milliseconds patience, std::chrono::milliseconds step) {
    {
        const Watchdog watchdog(patience, "it hangs");
        std::this_thread::sleep_for(step);
    }
    std::_Exit(kDone);
}

TEST(WatchdogDeathTest, EndsTheProcessOnlyIfTheStepOutlastsItsPatience) {
    EXPECT_EXIT(guard(1ms, 60s), testing::ExitedWithCode(kFailed), "nimsweep: it hangs");
    EXPECT_EXIT(guard(60s, 1ms), testing::ExitedWithCode(kDone), "");
}

}  // namespace
}  // namespace nimsweep::cli
