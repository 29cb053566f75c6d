// The result file that a command is given to read.
#pragma once

#include "nimsweep/error.hpp"
#include "store/result_file.hpp"

namespace nimsweep::cli {

inline ResultReader open_result(const std::string& path) {
    try {
        return ResultReader(path);
    } catch (const InputError& error) {
        throw InputError(path + ": " + error.what());
    }
}

}  // namespace nimsweep::cli
