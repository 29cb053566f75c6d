// Progress on standard error: a bar on a terminal, and occasional lines in a log.
#pragma once

#include <chrono>
#include <string>

namespace nimsweep::cli {

class ProgressMeter {
public:
    ProgressMeter();
    ProgressMeter(const ProgressMeter&) = delete;
    ProgressMeter& operator=(const ProgressMeter&) = delete;
    ~ProgressMeter();  // Erases the bar.

    // May be called as often as is convenient.
    void show(double share_done);

    double seconds() const;

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    bool on_terminal_;
    double next_showing_;  // In seconds from the start.
    bool has_bar_ = false;
};

}  // namespace nimsweep::cli
