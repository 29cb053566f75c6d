#include "sweep/grid_jobs.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "engine/simulate/simulator.hpp"
#include "engine/solver.hpp"

namespace nimsweep {
namespace {

// The sum of the first sizes on an axis, nearly: a long axis is summed in strides.
class AxisSums {
public:
    explicit AxisSums(const std::vector<int>& axis)
        : axis_(axis), stride_(divide_up(axis.size(), 4096)) {
        double sum = 0;
        for (std::size_t i = 0; i < axis.size(); ++i) {
            if (i % stride_ == 0) sums_.push_back(sum);
            sum += (*this)[i];
        }
        mean_ = sum / static_cast<double>(axis.size());
    }

    std::size_t length() const { return axis_.size(); }
    double mean() const { return mean_; }
    double operator[](std::size_t i) const { return axis_[i - i % stride_]; }
    double before(std::size_t i) const {
        return sums_[i / stride_] + static_cast<double>(i % stride_) * (*this)[i];
    }

private:
    const std::vector<int>& axis_;
    std::size_t stride_;
    std::vector<double> sums_;
    double mean_ = 0;
};

class SimulateJob : public Job {
public:
    SimulateJob(const Match& match, const Grid& grid, const Sampling& sampling)
        : Job({grid.cells(), 1, divide_up(sampling.games, kBlockGames)}),
          simulator_(match, grid, sampling),
          games_(static_cast<double>(sampling.games)),
          axes_(grid.sizes().begin(), grid.sizes().end()),
          cost_per_stick_(is_sliced(match) ? 10 : 100 * static_cast<double>(axes_.size())) {}

    std::string method() const override { return simulator_.kernel(); }

    std::uint64_t run(const WorkUnit& unit, int threads, Sink& sink,
                      const std::stop_token& stop) const override {
        const std::vector<std::uint64_t> wins =
            simulator_.play(unit.items, unit.parts, threads, stop);
        if (stop.stop_requested()) return 0;
        if (is_partial(unit)) return wins[0];
        std::vector<double> w1(wins.size());
        std::ranges::transform(wins, w1.begin(), [this](auto each) { return value_of(each); });
        sink.put(unit.items.begin, std::move(w1));
        return 0;
    }

    double value_of(std::uint64_t wins) const override {
        return static_cast<double>(wins) / games_;
    }

private:
    // A block costs a little to start, and then in proportion to its sticks. Summing those in
    // closed form lets rank 0 cut a unit without visiting its cells.
    double cost_before(std::uint64_t cell) const override {
        double sticks = 0;
        std::uint64_t repeats = 1;  // The consecutive cells that share one size on this axis.
        for (auto axis = axes_.rbegin(); axis != axes_.rend(); ++axis) {
            const std::uint64_t round = repeats * axis->length();
            const std::size_t index = cell % round / repeats;
            sticks += static_cast<double>(cell - cell % round) * axis->mean() +
                      static_cast<double>(repeats) * axis->before(index) +
                      static_cast<double>(cell % repeats) * (*axis)[index];
            repeats = round;
        }
        return static_cast<double>(shape().parts_per_item) *
               (300 * static_cast<double>(cell) + cost_per_stick_ * sticks);
    }

    Simulator simulator_;
    double games_;
    std::vector<AxisSums> axes_;
    double cost_per_stick_;
};

class ExactJob : public Job {
public:
    ExactJob(const Match& match, const Grid& grid)
        : Job({grid.pairs(), grid.positions(), 1}), solver_(make_solver(match, grid)) {}

    std::string method() const override { return solver_->method(); }

    std::uint64_t parts_to_fill(int threads) const override {
        return solver_->pairs_to_fill(threads);
    }

    std::uint64_t run(const WorkUnit& unit, int threads, Sink& sink,
                      const std::stop_token& stop) const override {
        solver_->solve(unit.items, threads, sink, stop);
        return 0;
    }

private:
    double cost_before(std::uint64_t pair) const override {
        return static_cast<double>(pair) * solver_->cost_per_pair();
    }

    std::unique_ptr<Solver> solver_;
};

}  // namespace

std::unique_ptr<Job> make_job(const Experiment& experiment) {
    const auto& [match, grid, sampling] = experiment;
    if (sampling) return std::make_unique<SimulateJob>(match, grid, *sampling);
    return std::make_unique<ExactJob>(match, grid);
}

double working_bytes(const Experiment& experiment, int threads) {
    const auto& [match, grid, sampling] = experiment;
    double bytes = 60e6;  // The libraries, a unit's counts, and values waiting to be written.
    for (const std::vector<int>& axis : grid.sizes()) {
        bytes += static_cast<double>(axis.size() * sizeof(int));
    }
    return bytes + (sampling ? Simulator::bytes_needed(match, grid)
                             : solver_bytes(match, grid, threads));
}

}  // namespace nimsweep
