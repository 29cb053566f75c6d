// Positions that come from a user. The program meets only those that it has reached by itself.
#pragma once

#include <memory>
#include <tuple>
#include <vector>

#include "play/judge.hpp"

namespace nimsweep::python {

using Sizes = std::vector<Size>;

// The position that n1, n2, ... name. Throws InputError.
Sizes start_of(const Ruleset& ruleset, const Sizes& sizes);

// The position as the ruleset holds it: heaps are sorted, and empty heaps and rows are dropped.
// Throws InputError if the game has no such position.
Sizes checked_position(const Ruleset& ruleset, Sizes position);

// Throws InputError if a checked position has too many moves to list.
void check_move_count(const Ruleset& ruleset, Position position);

// Over all that can be reached: the most numbers in a position, the largest of them, and the most
// moves.
std::tuple<std::size_t, Size, std::size_t> bounds_from(const Ruleset& ruleset, Position start);

// Supplies a judge for any checked position, and keeps it for as long as it reaches. While a table
// fills, the judge raises what Python's signal handlers do, so it must be used with the GIL.
class GrowingJudge {
public:
    explicit GrowingJudge(Match match) : match_(std::move(match)) {}
    GrowingJudge(const GrowingJudge&) = delete;

    // Throws InputError if the position is beyond every judge.
    const Judge& reaching(Position position);

private:
    void hear_signals();

    Match match_;
    Sizes reach_;
    std::unique_ptr<Judge> judge_;
    bool interrupted_ = false;
};

}  // namespace nimsweep::python
