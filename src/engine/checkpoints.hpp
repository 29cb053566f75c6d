// Where an engine keeps the state of an ability pair that may outlast a run.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace nimsweep {

// A state is one row of doubles, which may be saved and read in any parts, by any ranks. So its
// content and order must depend only on the experiment, the pair and the step. Any thread may call.
class Checkpoints {
public:
    struct Stage {
        std::uint64_t pair = 0;
        std::uint64_t step = 0;        // In the engine's own terms. Larger is later.
        std::uint64_t values = 0;      // In the whole state.
        std::uint64_t cells_done = 0;  // The pair's first cells, which have all gone to the sink.
        double share = 0;              // Of the pair's work, from 0 to 1.

        bool operator==(const Stage&) const = default;
    };

    virtual ~Checkpoints() = default;

    // The latest stage that earlier runs left whole and sound, and whose finished cells the result
    // holds. Every rank gets the same answer.
    virtual std::optional<Stage> latest(std::uint64_t pair) const = 0;

    // Fills `values` from that stage, beginning at its value number `first`.
    virtual void read(const Stage& stage, std::uint64_t first, std::span<double> values) const = 0;

    // Whether to save so many values now, `seconds` after the pair's start or its last save. The
    // answer holds saving to about 1% of the time.
    virtual bool is_due(double seconds, std::uint64_t values) const = 0;

    // Saves a part of a state, as a file of its own. The stage counts once its parts cover it. A
    // failure to write costs only the checkpoint.
    virtual void save(const Stage& stage, std::uint64_t first, std::span<const double> values) = 0;

    // Hears that all of a pair's cells have gone to the sink, so that its states can go.
    virtual void finish(std::uint64_t pair) = 0;
};

}  // namespace nimsweep
