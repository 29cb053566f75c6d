// A client of release 0.1.0. It must build and run, unchanged, against every later one.
#include <iomanip>
#include <iostream>
#include <nimsweep/engines.hpp>

int main() {
    const nimsweep::Game game({nimsweep::MoveSet({1, 2, 3})});
    const nimsweep::Grid grid({0.9}, {0.8}, {{21}});

    std::cout << std::setprecision(17);
    std::cout << nimsweep::simulate(game, grid, 100'000, /*seed=*/1, /*threads=*/2).front() << '\n';
    std::cout << nimsweep::exact(game, grid).front() << '\n';
    // A further member of either struct would break these two lines.
    const auto [best, lost, mistake] = game.policy();
    const auto [w1, rate] =
        nimsweep::limit(nimsweep::Game(game.piles(), {best, lost, mistake}), 0.9, 0.8);
    std::cout << w1.front() << '\n';
    try {
        const nimsweep::MoveSet none({});
    } catch (const nimsweep::InputError&) {
        std::cout << "refused\n";
    }
}
