// Hands out the stretches of a pair's slabs to threads, each as soon as it may be computed.
//
// A few consecutive slabs are open at a time, each a little behind the one before, and each on a
// track of its own. With more tracks than threads, a fast thread can tend several while a slow one
// tends one, so unequal cores do not hold each other back.
#pragma once

#include <atomic>
#include <optional>
#include <stop_token>
#include <vector>

#include "engine/exact/slabs.hpp"

namespace nimsweep {

class Pipeline {
public:
    static constexpr Size kStretchLength = 1024;

    // Positions of one slab. The stretches of a track come one at a time, and in order.
    struct Stretch {
        std::size_t track = 0;
        Size slab = 0;
        Size begin = 0;
        Size end = 0;
    };

    Pipeline(const SlabLayout& layout, std::size_t tracks);

    // Waits for a stretch, from the given track if it has one. Nothing once all are done, or after
    // a stop.
    std::optional<Stretch> claim(std::size_t first_choice, const std::stop_token& stop);

    void finish(const Stretch& stretch);

private:
    // Twice the track's next position, counted over all slabs, plus 1 while a thread has it.
    struct alignas(64) Track {
        std::atomic<Size> state;
    };

    Size length() const { return layout_.strides[0]; }
    bool has_reached(Size slab, Size end) const;
    std::optional<Stretch> try_to_claim(std::size_t track);

    const SlabLayout& layout_;
    std::vector<Track> tracks_;  // Slab s is on track s mod their number.
};

}  // namespace nimsweep
