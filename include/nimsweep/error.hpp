#pragma once

#include <stdexcept>

namespace nimsweep {

/// A request that cannot be honoured as it stands. The message names the cause.
class InputError : public std::invalid_argument {
public:
    using std::invalid_argument::invalid_argument;
};

}  // namespace nimsweep
