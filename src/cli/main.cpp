#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <exception>
#include <new>

#include "cli/command.hpp"
#include "cli/output/console.hpp"
#include "notation/choice.hpp"
#include "notation/english.hpp"
#include "sweep/launcher.hpp"

namespace nimsweep::cli {
namespace {

enum class RunsOn { every_rank, first_process };

struct Command {
    std::string_view name;
    int (*run)(const Arguments&);
    RunsOn runs_on;
    std::string_view summary;
};

constexpr std::array kCommands{
    Command{"simulate", run_simulate, RunsOn::every_rank,
            "play games over a grid of abilities and pile sizes"},
    Command{"exact", run_exact, RunsOn::every_rank, "compute the same grid with no sampling"},
    Command{"status", run_status, RunsOn::first_process,
            "show a result file's parameters and the share done"},
    Command{"export", run_export, RunsOn::first_process,
            "print a result file's finished cells as CSV"},
    Command{"limit", run_limit, RunsOn::first_process,
            "find what one pile's odds tend to as it grows"},
    Command{"atlas", run_atlas, RunsOn::every_rank,
            "test the conjectures over a family of move sets"},
    Command{"solve", run_solve, RunsOn::first_process, "show who wins under perfect play, and how"},
    Command{"pattern", run_pattern, RunsOn::first_process,
            "find the period of a game, and the rule for who wins"},
    Command{"play", run_play, RunsOn::first_process, "play a game in the terminal"},
};

const Command* find_command(std::string_view name) {
    const auto* found = std::ranges::find(kCommands, name, &Command::name);
    return found == kCommands.end() ? nullptr : found;
}

std::string usage() {
    std::string text =
        "Usage: nimsweep COMMAND [OPTION]...\n\n"
        "Imperfect play in Nim, simulated and solved across MPI ranks.\n\nCommands:\n";
    for (const Command& command : kCommands) {
        text += fmt::format("  {:<10}{}\n", command.name, command.summary);
    }
    return text +
           "\nnimsweep COMMAND --help lists a command's options, and nimsweep --version gives\n"
           "the version. To begin:\n"
           "  nimsweep simulate --moves 1,2,3 --n 1:20 --p1 90% --p2 80%\n";
}

// Answers a command line that does not start with a command.
int run_without_command(const Arguments& words) {
    std::vector<std::string> names;
    names.reserve(kCommands.size());
    for (const Command& command : kCommands) names.emplace_back(command.name);
    const std::string choices = "choose " + listed(names, "or") + ", or see nimsweep --help";
    if (words.empty()) throw InputError("a command is missing; " + choices);

    const std::string& word = words.front();
    if (word == "--help" || word == "-h" || word == "help") {
        print(usage());
    } else if (word == "--version") {
        print("nimsweep " NIMSWEEP_VERSION "\n");
    } else {
        names.insert(names.end(), {"--help", "--version"});
        const std::string meant = nearest(word, names);
        throw InputError(fmt::format(
            "{}: {}; {}", shown(word),
            word.starts_with('-') ? "the command comes first" : "there is no such command",
            meant.empty() ? choices : "did you mean " + meant + "?"));
    }
    return kDone;
}

int dispatch(Arguments words) {
    if (words.size() == 2 && words.front() == "help") words = {words.back(), "--help"};
    const Command* command = words.empty() ? nullptr : find_command(words.front());
    const bool on_every_rank = command != nullptr && command->runs_on == RunsOn::every_rank;
    if (!on_every_rank && !is_first_process()) return kDone;
    if (command == nullptr) return run_without_command(words);
    return command->run({words.begin() + 1, words.end()});
}

int run(const Arguments& words) {
    try {
        const int status = dispatch(words);
        flush_output();
        return status;
    } catch (const InputError& error) {
        say(error.what());
        return kBadInput;
    } catch (const std::bad_alloc&) {
        say("out of memory; ask for a smaller grid, or run where there is more memory");
    } catch (const std::exception& error) {
        say(error.what());
    }
    return kFailed;
}

}  // namespace
}  // namespace nimsweep::cli

int main(int argc, char** argv) {
    return nimsweep::cli::run({argv + std::min(argc, 1), argv + argc});
}
