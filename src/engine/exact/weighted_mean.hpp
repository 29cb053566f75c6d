#pragma once

namespace nimsweep {

// Finishes a weighted mean of probabilities, one at a time or as a vector.
//
// The weights add up to 1 only nearly. Dividing by their sum keeps a certain win at exactly 1.
// A chance that decays along a pile becomes 0 before it is subnormal, where arithmetic is slow.
template <class Number>
Number weighted_mean(Number sum, Number total_weight) {
    const Number mean = sum / total_weight;
    return mean < 1e-280 ? Number{} : mean;
}

}  // namespace nimsweep
