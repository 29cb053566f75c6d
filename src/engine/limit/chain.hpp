// The long run of a finite Markov chain.
//
// States are eliminated one by one, as in the method of Grassmann, Taksar and Heyman. It never
// subtracts, so it stays accurate where parts of the chain are joined by tiny probabilities, as
// they are in slowly settling games.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace nimsweep {

// Wide, for its range: the probability of a long path can underflow a double.
using Scalar = long double;

struct Transition {
    std::size_t to;
    Scalar probability;
};

struct ChainState {
    std::vector<Transition> transitions;  // Of positive probability, in any order.
    // Expected amounts that a visit to the state earns.
    Scalar reward = 0;
    Scalar weight = 0;
};

class ReducedChain {
public:
    // Nothing if the work would take more than a second or two.
    static std::optional<ReducedChain> reduce(std::vector<ChainState> states);

    // One state of each closed class.
    const std::vector<std::size_t>& anchors() const { return anchors_; }

    // For each closed class, the ratio of reward to weight in the long run.
    std::vector<Scalar> long_run_means() const;

    // For each state, the expected value of the closed class that it ends in.
    std::vector<Scalar> spread(const std::vector<Scalar>& class_values) const;

private:
    ReducedChain() = default;

    std::vector<ChainState> states_;  // Each as it was when it was eliminated.
    std::vector<std::size_t> eliminated_;
    std::vector<std::size_t> anchors_;
};

}  // namespace nimsweep
