#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include "cli/command.hpp"
#include "cli/output/console.hpp"

namespace nimsweep::cli {

// Guards a library's collective call, which cannot be interrupted. If this object lasts longer than
// `patience`, the process says `message` and exits, and the launcher then ends the other ranks.
class Watchdog {
public:
    Watchdog(std::chrono::milliseconds patience, std::string message)
        : thread_([patience, text = std::move(message)](const std::stop_token& done) {
              std::mutex mutex;
              std::unique_lock lock(mutex);
              std::condition_variable_any().wait_for(lock, done, patience, [] { return false; });
              if (done.stop_requested()) return;
              say(text);
              std::_Exit(kFailed);
          }) {}

private:
    std::jthread thread_;
};

}  // namespace nimsweep::cli
