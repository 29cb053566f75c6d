#include "engine/exact/pipeline.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

namespace nimsweep {

Pipeline::Pipeline(const SlabLayout& layout, std::size_t tracks)
    : layout_(layout), tracks_(tracks) {
    for (std::size_t i = 0; i < tracks; ++i) tracks_[i].state = 2 * static_cast<Size>(i) * length();
}

// A stretch is usually free within moments, so this spins at first. Then it sleeps rather than
// yields: threads that yield to each other can stay on one core while another is idle.
std::optional<Pipeline::Stretch> Pipeline::claim(std::size_t first_choice,
                                                 const std::stop_token& stop) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::microseconds kSpin{50};
    const Clock::time_point start = Clock::now();
    while (!stop.stop_requested() && !has_reached(layout_.extents[0] - 1, length())) {
        for (std::size_t i = 0; i < tracks_.size(); ++i) {
            if (auto stretch = try_to_claim((first_choice + i) % tracks_.size())) return stretch;
        }
        if (Clock::now() - start > kSpin) std::this_thread::sleep_for(kSpin);
    }
    return std::nullopt;
}

void Pipeline::finish(const Stretch& stretch) {
    const Size next = stretch.end < length() ? stretch.slab * length() + stretch.end
                                             : (stretch.slab + std::ssize(tracks_)) * length();
    tracks_[stretch.track].state.store(2 * next, std::memory_order_release);
}

bool Pipeline::has_reached(Size slab, Size end) const {
    if (slab < 0) return true;
    const Track& track = tracks_[static_cast<std::size_t>(slab) % tracks_.size()];
    return track.state.load(std::memory_order_acquire) / 2 >= slab * length() + end;
}

std::optional<Pipeline::Stretch> Pipeline::try_to_claim(std::size_t track) {
    Size state = tracks_[track].state.load(std::memory_order_relaxed);
    const Size slab = state / 2 / length();
    const Size begin = state / 2 % length();
    const Size end = std::min(begin + kStretchLength, length());
    if (state % 2 != 0 || slab >= layout_.extents[0]) return std::nullopt;
    // The stretch reads the slab before, and overwrites one that must have no further use for it.
    const bool ready = has_reached(slab - 1, end) &&
                       has_reached(slab - layout_.slots, std::min(end + layout_.reach, length()));
    if (!ready || !tracks_[track].state.compare_exchange_strong(state, state + 1)) {
        return std::nullopt;
    }
    return Stretch{track, slab, begin, end};
}

}  // namespace nimsweep
