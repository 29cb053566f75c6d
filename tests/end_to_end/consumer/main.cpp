// Calls each engine through the installed headers.
#include <iomanip>
#include <iostream>
#include <nimsweep/engines.hpp>

int main() {
    const nimsweep::Game game({nimsweep::MoveSet({1, 2, 3})});
    const nimsweep::Grid grid({0.9}, {0.8}, {{21}});

    std::cout << std::setprecision(17);
    std::cout << nimsweep::simulate(game, grid, 100'000, /*seed=*/1, /*threads=*/2).front() << '\n';
    std::cout << nimsweep::exact(game, grid).front() << '\n';
    std::cout << nimsweep::limit(game, 0.9, 0.8).w1.front() << '\n';
    try {
        const nimsweep::MoveSet none({});
    } catch (const nimsweep::InputError&) {
        std::cout << "refused\n";
    }
}
