// The frame of a command that reads one result file.
#pragma once

#include "cli/command.hpp"
#include "cli/output/console.hpp"
#include "store/result_file.hpp"

namespace nimsweep::cli {

inline ResultReader open_result(const std::string& path) {
    try {
        return ResultReader(path);
    } catch (const InputError& error) {
        throw InputError(path + ": " + error.what());
    }
}

template <class Command>
int with_result(const Syntax& syntax, const Arguments& arguments, const Command& command) {
    const Options options(syntax, arguments);
    if (options.help()) return show_help(options);
    command(open_result(options.operand()), options);
    return kDone;
}

}  // namespace nimsweep::cli
