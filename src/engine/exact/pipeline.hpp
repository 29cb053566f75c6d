// Keeps the threads that work on consecutive slabs in step.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <stop_token>
#include <thread>
#include <vector>

#include "engine/exact/slabs.hpp"

namespace nimsweep {

class Pipeline {
public:
    Pipeline(const SlabLayout& layout, int threads)
        : layout_(layout), marks_(static_cast<std::size_t>(threads)) {}

    // Waits until a slab may be computed up to position `end`. Returns false if stopped first.
    bool wait_for_room(Size slab, Size end, const std::stop_token& stop) {
        // The slab reads the one before it, and overwrites one that must have no further use for
        // that stretch.
        return wait_for(slab - 1, end, stop) &&
               wait_for(slab - layout_.slots, std::min(end + layout_.reach, length()), stop) &&
               !stop.stop_requested();
    }

    void publish(Size slab, Size end) {
        mark(slab).store(slab * length() + end, std::memory_order_release);
    }

private:
    struct alignas(64) Mark {
        std::atomic<Size> position{0};
    };

    Size length() const { return layout_.strides[0]; }

    // Slabs finish in order, so a mark is taken over only after its slab is done, and only rises.
    std::atomic<Size>& mark(Size slab) {
        return marks_[static_cast<std::size_t>(slab) % marks_.size()].position;
    }

    bool has_reached(Size slab, Size end) {
        return slab < 0 || mark(slab).load(std::memory_order_acquire) >= slab * length() + end;
    }

    // The thread ahead is usually a stretch away, so this spins at first. Then it sleeps rather
    // than yields: threads that yield to each other can stay on one core while another is idle.
    bool wait_for(Size slab, Size end, const std::stop_token& stop) {
        using Clock = std::chrono::steady_clock;
        constexpr std::chrono::microseconds kSpin{50};
        if (has_reached(slab, end)) return true;
        const Clock::time_point start = Clock::now();
        while (!has_reached(slab, end)) {
            if (stop.stop_requested()) return false;
            if (Clock::now() - start > kSpin) std::this_thread::sleep_for(kSpin);
        }
        return true;
    }

    const SlabLayout& layout_;
    std::vector<Mark> marks_;
};

}  // namespace nimsweep
