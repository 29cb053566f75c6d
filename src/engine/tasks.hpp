// Sharing numbered tasks among OpenMP threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <optional>
#include <stop_token>
#include <utility>

namespace nimsweep {

// Hands out the numbers below a count in ascending order, until they run out or a stop is asked.
class Tasks {
public:
    Tasks(std::uint64_t count, std::stop_token stop) : count_(count), stop_(std::move(stop)) {}

    std::optional<std::uint64_t> next() {
        const std::uint64_t task = next_.fetch_add(1, std::memory_order_relaxed);
        if (task >= count_ || stop_.stop_requested()) return std::nullopt;
        return task;
    }

    const std::stop_token& stop() const { return stop_; }

private:
    std::uint64_t count_;
    std::stop_token stop_;
    std::atomic<std::uint64_t> next_{0};
};

// Calls work(tasks) on each thread. If one throws, the others are stopped and the exception is
// thrown again here, since it may not leave an OpenMP region.
template <class Work>
void share_tasks(std::uint64_t count, int threads, const std::stop_token& stop, const Work& work) {
    std::stop_source halt;
    const std::stop_callback relay(stop, [&halt] { halt.request_stop(); });
    Tasks tasks(count, halt.get_token());
    std::exception_ptr failure;
#pragma omp parallel num_threads(threads) if (count > 1)
    {
        try {
            work(tasks);
        } catch (...) {
#pragma omp critical(nimsweep_failure)
            failure = std::current_exception();
            halt.request_stop();
        }
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace nimsweep
