#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include "cli/command.hpp"
#include "cli/output/console.hpp"

namespace nimsweep::cli {

// Watches over a library's call, which cannot be interrupted, from a thread of its own.
class Watchdog {
public:
    // Calls look() at each interval, for as long as this object lasts.
    Watchdog(std::chrono::milliseconds interval, std::function<void()> look)
        : thread_([interval, step = std::move(look)](const std::stop_token& done) {
              std::mutex mutex;
              std::unique_lock lock(mutex);
              std::condition_variable_any alarm;
              while (!alarm.wait_for(lock, done, interval, [&] { return done.stop_requested(); })) {
                  step();
              }
          }) {}

    // If this object lasts longer than `patience`, the process says `message` and exits, and the
    // launcher then ends the other ranks.
    Watchdog(std::chrono::milliseconds patience, const std::string& message)
        : Watchdog(patience, [message] {
              say(message);
              std::_Exit(kFailed);
          }) {}

private:
    std::jthread thread_;
};

}  // namespace nimsweep::cli
