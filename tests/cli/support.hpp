#pragma once

#include <array>
#include <random>
#include <string>

#include "nimsweep/error.hpp"

namespace nimsweep::cli {

// The message with which `action` is refused, or "accepted".
template <class Action, class... Inputs>
std::string refusal(const Action& action, const Inputs&... inputs) {
    try {
        action(inputs...);
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

// The seeded choices of a property test.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    int between(int least, int most) {
        return least + static_cast<int>(engine_() % static_cast<unsigned>(most - least + 1));
    }

    template <class... Texts>
    std::string one_of(const Texts&... texts) {
        const std::array<std::string, sizeof...(Texts)> all{texts...};
        return all.at(engine_() % all.size());
    }

private:
    std::mt19937 engine_;
};

}  // namespace nimsweep::cli
