#include "cli/parallel/session.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "cli/command.hpp"
#include "cli/output/console.hpp"
#include "sweep/launcher.hpp"
#include "sweep/signals.hpp"

namespace nimsweep::cli {
namespace {

// Of separate copies, only the first complains. The others leave with success, since a launcher
// that saw them fail might kill the first before it had spoken.
int refuse_launch(const InputError& error) {
    if (!is_first_process() || environment_number("SLURM_PROCID").value_or(0) != 0) return kDone;
    say(error.what());
    return kBadInput;
}

// Rank 0 reads the config file, which may be a pipe, or lie on a disk that only its node has.
Options read_options(const World& world, const Syntax& syntax, const Arguments& arguments) {
    const auto read_once = [&world](const std::string& path) {
        std::string bytes;
        try {
            on_first_rank(world, [&] { bytes = read_config_file(path); });
        } catch (const SharedFailure& failure) {
            throw InputError(failure.what());
        }
        return world.broadcast(bytes);
    };
    return world.make([&] { return Options(syntax, arguments, read_once); });
}

int run_in(const World& world, const Syntax& syntax, const Arguments& arguments,
           const std::function<int(const World&, const Options&)>& command) {
    try {
        const Options options = read_options(world, syntax, arguments);
        const int status = command(world, options);
        on_first_rank(world, flush_output);
        return status;
    } catch (const SharedFailure& failure) {
        if (world.is_first()) say(failure.what());
        // A launcher ends all ranks when one fails, so none may leave before the message is out.
        world.together([] {});
        if (failure.is_bad_input()) return kBadInput;
        // Ending MPI would make HDF5 close the file, which hangs if one rank cannot write to it.
        std::_Exit(kFailed);
    } catch (const std::exception& error) {
        say(fmt::format("{} ({})", error_text(error), world.name()));
        world.abort(kFailed);
    }
}

}  // namespace

int on_all_ranks(const Syntax& syntax, const Arguments& arguments,
                 const std::function<int(const World&, const Options&)>& command) {
    catch_stop_signals();
    try {
        check_launch();
        const World world;
        check_launch(world.size());
        return run_in(world, syntax, arguments, command);
    } catch (const InputError& error) {
        return refuse_launch(error);
    }
}

void on_first_rank(const World& world, const std::function<void()>& step) {
    world.together([&] {
        if (world.is_first()) step();
    });
}

}  // namespace nimsweep::cli
