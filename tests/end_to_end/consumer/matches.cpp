// A client of release 0.2.0. It must build and run, unchanged, against every later one.
#include <iomanip>
#include <iostream>
#include <nimsweep/engines.hpp>

int main() {
    const nimsweep::Policy careless{.mistake = nimsweep::Mistake::random};
    const nimsweep::Match match({nimsweep::MoveSet({1, 2, 3})}, {careless, nimsweep::Policy{}},
                                nimsweep::Convention::misere);
    const nimsweep::Grid grid({0.9}, {0.8}, {{21}});

    double done = 0;
    const nimsweep::Control control{.on_progress = [&done](double share) { done = share; }};
    std::cout << std::setprecision(17) << nimsweep::exact(match, grid, control).front() << '\n';

    std::stop_source stop;
    stop.request_stop();
    try {
        nimsweep::simulate(match, grid, 1000, /*seed=*/1, {.stop = stop.get_token()});
    } catch (const nimsweep::Stopped&) {
        std::cout << done << '\n';
    }
}
