// Where the values of a run end up.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sweep/job.hpp"
#include "sweep/world.hpp"

namespace nimsweep {

class Destination {
public:
    virtual ~Destination() = default;

    // Whether this rank stores its own values. If not, it sends them to rank 0.
    virtual bool is_local() const = 0;

    virtual void store(std::uint64_t first_cell, std::span<const double> values) = 0;

    // Called often, for upkeep.
    virtual void tend() {}

    // Where the engine may keep the state of a long ability pair, if anywhere.
    virtual Checkpoints* checkpoints() { return nullptr; }
};

// Rank 0's memory, for results that are printed. Missing values are NaN.
class MemoryDestination : public Destination {
public:
    MemoryDestination(const World& world, std::uint64_t count);
    MemoryDestination(const World& world, const Job& job)
        : MemoryDestination(world, job.shape().items * job.shape().values_per_item) {}

    const std::vector<double>& values() const { return values_; }

    // After the run, gives the values to the ranks that want them too. Collective.
    void share(const World& world, bool is_wanted);

    bool is_local() const override { return !values_.empty(); }
    void store(std::uint64_t first_cell, std::span<const double> values) override;

private:
    std::uint64_t count_;
    std::vector<double> values_;
};

}  // namespace nimsweep
