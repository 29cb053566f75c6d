// What every method of `exact` offers, and the choice among them.
#pragma once

#include <memory>
#include <stop_token>
#include <string>

#include "engine/sink.hpp"
#include "study/cell.hpp"

namespace nimsweep {

class Solver {
public:
    virtual ~Solver() = default;

    // In a few words for the log.
    virtual std::string method() const = 0;

    // The fewest ability pairs that keep this many threads busy.
    virtual std::uint64_t pairs_to_fill(int threads) const = 0;

    // Roughly the nanoseconds that one core needs for an ability pair.
    virtual double cost_per_pair() const = 0;

    // Puts every cell of the given ability pairs into the sink; after a stop, only some.
    virtual void solve(Range pairs, int threads, Sink& sink, const std::stop_token& stop) const = 0;
};

// The match and the grid must outlive the solver. Where the grid stands in for a larger `model`, to
// be timed, its rows are computed in the way that the model's would be.
std::unique_ptr<Solver> make_solver(const Match& match, const Grid& grid,
                                    const Grid* model = nullptr);

// That solver's working memory, known before any is taken.
double solver_bytes(const Match& match, const Grid& grid, int threads);

// Whether that solver visits the whole box of pile sizes, which the ranks of a team can share.
bool solves_whole_box(const Match& match, const Grid& grid);

}  // namespace nimsweep
