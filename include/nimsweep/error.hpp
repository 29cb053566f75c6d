#pragma once

#include <stdexcept>

namespace nimsweep {

/// A request that cannot be honoured as it stands. The message names the cause.
class InputError : public std::invalid_argument {
public:
    using std::invalid_argument::invalid_argument;
};

/// A computation has ended early, as its caller asked.
class Stopped : public std::runtime_error {
public:
    Stopped() : std::runtime_error("the computation was stopped") {}
};

}  // namespace nimsweep
