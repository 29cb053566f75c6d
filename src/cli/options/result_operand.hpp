// The result file that a command is given to read.
#pragma once

#include "nimsweep/error.hpp"
#include "store/result_file.hpp"

namespace nimsweep::cli {

// Runs a step that reads the file, and puts its name in front of any refusal.
template <class Step>
auto reading(const std::string& path, const Step& step) {
    try {
        return step();
    } catch (const InputError& error) {
        throw InputError(path + ": " + error.what());
    }
}

inline ResultReader open_result(const std::string& path) {
    return reading(path, [&] { return ResultReader(path); });
}

}  // namespace nimsweep::cli
