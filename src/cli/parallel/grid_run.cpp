#include "cli/parallel/grid_run.hpp"

#include <fmt/format.h>

#include <utility>

#include "cli/command.hpp"
#include "cli/options/game.hpp"
#include "cli/options/values.hpp"
#include "cli/output/cell_rows.hpp"
#include "cli/output/console.hpp"
#include "cli/output/progress.hpp"
#include "cli/parallel/runner.hpp"
#include "cli/parallel/session.hpp"
#include "cli/parallel/watchdog.hpp"
#include "notation/english.hpp"
#include "store/provenance.hpp"
#include "sweep/budget.hpp"
#include "sweep/grid_jobs.hpp"
#include "sweep/signals.hpp"

namespace nimsweep::cli {
namespace {

constexpr std::chrono::seconds kLongestClose{60};

struct Request {
    Experiment experiment;
    std::optional<std::string> output;
    Format format;
    bool overwrite;
    bool dry_run;
};

Request read_request(const Options& options, const std::optional<Sampling>& sampling) {
    Match match = read_match(options);
    Grid grid = read_grid(options, match);
    std::optional<std::string> output;
    if (options.has("output")) output = options.get("output", parse_path);
    return {{std::move(match), std::move(grid), sampling},
            output,
            read_format(options),
            options.is_on("overwrite"),
            options.is_on("dry-run")};
}

// What --dry-run prints.
void print_budget(const Request& request, const Budget& budget) {
    const bool readable = request.format == Format::table;
    const auto size = [readable](double bytes) {
        return readable ? bytes_text(bytes) : fmt::format("{:.0f}", bytes);
    };
    const Grid& grid = request.experiment.grid;
    std::optional<double> games;
    if (const auto& sampling = request.experiment.sampling) {
        games = static_cast<double>(grid.cells()) * static_cast<double>(sampling->games);
    }
    Table table(request.format, {{"key", 6}, {"value"}});
    table.add("cells").add(grid.cells()).end_row();
    table.add("games").add(games).end_row();
    table.add("memory").add(size(budget.rank_bytes())).end_row();
    table.add("file").add(size(file_bytes(grid))).end_row();
    table.add("output").add(request.output.value_or("")).end_row();
    table.finish();
}

std::string items_text(const Experiment& experiment, std::uint64_t items) {
    return counted(items, experiment.sampling ? "cell" : "ability pair");
}

// Computes what the destination lacks, and says how it went.
Outcome compute(const Runner& runner, const Experiment& experiment, const Job& job,
                Destination& destination) {
    std::uint64_t todo = 0;
    for (const Range run : destination.todo()) todo += run.size();
    if (todo < job.shape().items) {
        runner.note(fmt::format("resuming: the file has {} of {}",
                                grouped(job.shape().items - todo),
                                items_text(experiment, job.shape().items)));
    }
    const std::uint64_t each =
        experiment.sampling ? experiment.sampling->games : experiment.grid.positions();
    const auto [outcome, seconds] =
        runner.run(job, destination,
                   fmt::format("{} of {}", items_text(experiment, todo),
                               counted(each, experiment.sampling ? "game" : "position")));

    const std::uint64_t done = outcome.progress.items_done;
    std::string summary =
        fmt::format("finished {} in {}", items_text(experiment, done), duration_text(seconds));
    if (experiment.sampling) {
        const double games = static_cast<double>(done) * static_cast<double>(each);
        summary += fmt::format(": {:.3g} games per second", games / seconds);
    }
    runner.note(summary);
    return outcome;
}

int conclude(const World& world, const Experiment& experiment, const Outcome& outcome,
             std::string_view how_to_go_on) {
    if (outcome.stopped_by.empty()) return kDone;
    const std::uint64_t left = outcome.progress.items_todo - outcome.progress.items_done;
    on_first_rank(world, [&] {
        say(fmt::format("stopped by {} with {} left; {}", outcome.stopped_by,
                        items_text(experiment, left), how_to_go_on));
    });
    return kStopped;
}

void close_in_time(const World& world, FileDestination& file, const std::string& path) {
    file.sync();
    std::optional<Watchdog> watchdog;
    if (world.is_first()) {
        watchdog.emplace(kLongestClose, "closing " + path + " hangs; its cells are on the disk");
    }
    file.close();
}

int sweep_to_file(const World& world, const Runner& runner, const Experiment& experiment,
                  const Job& job, const FileRequest& request) {
    FileDestination file(world, experiment, job, request);
    if (file.was_finished()) {
        runner.note(request.path + " is already finished");
        return kDone;
    }
    if (!file.is_locked()) {
        runner.warn("this file system has no locks, so nothing keeps a second run off " +
                    request.path);
    }
    const Outcome outcome = compute(runner, experiment, job, file);
    close_in_time(world, file, request.path);
    return conclude(world, experiment, outcome,
                    request.overwrite ? "run the same command again, without --overwrite, to go on"
                                      : "run the same command again to go on");
}

int sweep_to_output(const World& world, const Runner& runner, const Experiment& experiment,
                    const Job& job, Format format) {
    MemoryDestination memory = world.make([&] { return MemoryDestination(world, job); });
    const Outcome outcome = compute(runner, experiment, job, memory);
    on_first_rank(world, [&] {
        release_stop_signals();
        CellTable table(experiment, format);
        table.add(0, memory.values());
        table.finish();
    });
    return conclude(world, experiment, outcome,
                    "only a run with -o FILE can go on from where it stopped");
}

}  // namespace

std::vector<Option> sweep_options(const std::vector<Option>& engine_options) {
    const std::vector<Option> output_options{
        {"output,o", "FILE", "write an HDF5 file, or finish it (default: print the results)"},
        {"overwrite", "", "replace the file, whatever it holds"},
        {"dry-run", "", "print the cells, games, memory and file size, and compute nothing"},
    };
    return join(game_options(), grid_options(), policy_options(), engine_options, output_options,
                format_option(), runner_options());
}

int run_sweep(const World& world, const Options& options, const std::optional<Sampling>& sampling) {
    const Request request = world.make([&] { return read_request(options, sampling); });
    const Experiment& experiment = request.experiment;
    const Runner runner(world, options);

    const Budget budget(world, experiment, runner.threads(), !request.output);
    const std::optional<std::string> shortage = budget.memory_shortage();
    if (request.dry_run) {
        on_first_rank(world, [&] { print_budget(request, budget); });
        if (shortage) runner.warn("on this machine, " + *shortage);
        return kDone;
    }
    world.together([&] {
        if (shortage) throw InputError(*shortage);
    });

    const std::unique_ptr<Job> job = world.make([&] { return make_job(experiment); });
    if (!request.output) {
        return sweep_to_output(world, runner, experiment, *job, request.format);
    }
    const std::string command = shell_line(options.command_line());
    return sweep_to_file(world, runner, experiment, *job,
                         {*request.output, request.overwrite, command});
}

}  // namespace nimsweep::cli
