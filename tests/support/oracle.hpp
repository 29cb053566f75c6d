// Puts a match to the brute-force solver, in that solver's own terms.
#pragma once

#include <vector>

#include "games/ruleset.hpp"
#include "notation/game.hpp"
#include "study/cell.hpp"
#include "support/brute_force.hpp"

namespace nimsweep::test {

inline brute_force::Solver oracle_for(const Match& match, const Abilities& abilities) {
    std::vector<std::vector<int>> sets;
    for (const MoveSet& moves : move_sets(match)) sets.push_back(moves.amounts());
    const auto player = [&](Player index) {
        const Policy& policy = match.policies()[index];
        return brute_force::Player{abilities.of(index), name_of(policy.best), name_of(policy.lost),
                                   name_of(policy.mistake)};
    };
    return {brute_force::subtraction(sets),
            match.convention() == Convention::misere,
            {player(0), player(1)}};
}

inline brute_force::Position plain(Position position) {
    brute_force::Position sizes;
    for (const Size size : position) sizes.push_back(static_cast<int>(size));
    return sizes;
}

// Player 1's chance of winning in each cell.
inline std::vector<double> by_brute_force(const Match& match, const Grid& grid) {
    std::vector<double> w1;
    for (std::uint64_t pair = 0; pair < grid.pairs(); ++pair) {
        brute_force::Solver solver = oracle_for(match, pair_at(grid, pair));
        for (std::uint64_t cell = 0; cell < grid.positions(); ++cell) {
            w1.push_back(solver.w1(plain(cell_at(grid, cell).position())));
        }
    }
    return w1;
}

}  // namespace nimsweep::test
