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
#include "notation/strings.hpp"
#include "store/provenance.hpp"
#include "sweep/budget.hpp"
#include "sweep/file_destination.hpp"
#include "sweep/grid_jobs.hpp"
#include "sweep/runs.hpp"

namespace nimsweep::cli {
namespace {

constexpr std::chrono::seconds kLongestClose{60};
constexpr std::chrono::milliseconds kLongestWrite{5000};

struct Request {
    Experiment experiment;
    std::optional<FileRequest> file;
    Format format;
    bool dry_run;
};

std::optional<FileRequest> read_file_request(const Options& options) {
    const bool overwrite = options.is_on("overwrite");
    const std::string path = options.get_or("output", parse_path, "-");
    if (path == "-") return std::nullopt;
    // A config file runs from any folder. On the command line, a missing folder is likelier a slip.
    return FileRequest{path, overwrite, shell_line(options.command_line()),
                       options.is_from_config("output")};
}

Request read_request(const Options& options, const std::optional<Sampling>& sampling) {
    Match match = read_match(options);
    Grid grid = read_grid(options, match);
    return {{std::move(match), std::move(grid), sampling},
            read_file_request(options),
            read_format(options),
            options.is_on("dry-run")};
}

bool looks_like_text(const std::string& path) {
    const std::string ending = canonical(std::filesystem::path(path).extension().string());
    return ending == ".csv" || ending == ".tsv" || ending == ".txt";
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
    // CSV keeps every row, for the programs that read it.
    if (games || !readable) table.add("games").add(games).end_row();
    table.add("memory").add(size(budget.rank_bytes())).end_row();
    const FileRequest file = request.file.value_or(FileRequest{});
    table.add("file").add(size(file_bytes(request.experiment, file.command))).end_row();
    if (request.file || !readable) table.add("output").add(file.path).end_row();
    table.finish();
}

std::string items_text(const Experiment& experiment, std::uint64_t items) {
    return counted(items, experiment.sampling ? "cell" : "ability pair");
}

// Computes what the destination lacks, and says how it went.
Outcome compute(const Runner& runner, const Experiment& experiment, const Job& job,
                const std::vector<Range>& missing, Destination& destination) {
    const std::vector<Range> items = items_holding(missing, job.shape().values_per_item);
    const std::uint64_t todo = total_size(items);
    if (todo < job.shape().items) {
        runner.note(fmt::format("resuming: the file has {} of {}",
                                grouped(job.shape().items - todo),
                                items_text(experiment, job.shape().items)));
    }
    const std::uint64_t each =
        experiment.sampling ? experiment.sampling->games : experiment.grid.positions();
    const auto [outcome, seconds] =
        runner.run(job, items, destination,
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

// A blocked write holds up the thread that would answer a signal, so this answers in its place.
Watchdog watch_writes(const Runner& runner, const FileDestination& file, const std::string& path) {
    return {kLongestWrite / 10, [&, has_warned = false]() mutable {
                if (file.time_in_write() < kLongestWrite) return;
                if (!std::exchange(has_warned, true)) {
                    say(fmt::format(
                        "warning: a write to {} is blocked; on NFS, a program that has the file "
                        "open, such as a notebook, holds a lock until it closes the file",
                        path));
                }
                if (!runner.is_asked_to_stop()) return;
                say("stopped while a write was blocked; run the same command again to go on");
                std::_Exit(kStopped);
            }};
}

std::unique_ptr<Job> make_job_if_it_fits(const World& world, const Experiment& experiment,
                                         const Budget& budget) {
    world.together([&] {
        if (const auto shortage = budget.memory_shortage()) throw InputError(*shortage);
    });
    return world.make([&] { return make_job(experiment); });
}

int sweep_to_file(const World& world, const Runner& runner, const Experiment& experiment,
                  const Budget& budget, const FileRequest& request) {
    FileDestination file(world, experiment, request);
    if (file.was_finished()) {
        runner.note(request.path + " is already finished");
        return kDone;
    }
    const std::unique_ptr<Job> job = make_job_if_it_fits(world, experiment, budget);
    file.open();
    if (!file.is_locked()) {
        runner.warn("this file system has no locks, so nothing keeps a second run off " +
                    request.path);
    }
    const Outcome outcome = [&] {
        const Watchdog watchdog = watch_writes(runner, file, request.path);
        return compute(runner, experiment, *job, file.missing(), file);
    }();
    close_in_time(world, file, request.path);
    const char* how_to_go_on = request.overwrite
                                   ? "run the same command again, without --overwrite, to go on"
                                   : "run the same command again to go on";
    if (!outcome.stopped_by.empty()) return conclude(world, experiment, outcome, how_to_go_on);
    const std::uint64_t lost = file.count_missing();
    if (lost == 0) return kDone;
    on_first_rank(world, [&] {
        say(fmt::format(
            "{} lacks {} that had been written: another program changed it, or the file system "
            "lost writes, as NFS does without shared locks; {}",
            request.path, counted(lost, "cell"), how_to_go_on));
    });
    return kStopped;
}

int sweep_to_output(const World& world, const Runner& runner, const Experiment& experiment,
                    const Budget& budget, Format format) {
    const std::unique_ptr<Job> job = make_job_if_it_fits(world, experiment, budget);
    MemoryDestination memory = world.make([&] { return MemoryDestination(world, *job); });
    const Outcome outcome =
        compute(runner, experiment, *job, {{0, experiment.grid.cells()}}, memory);
    on_printing_ranks(world, memory, [&] {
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
        {"output,o", "FILE", "write an HDF5 file, or finish it (default, or -: print the results)"},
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

    const Budget budget(world, experiment, runner.threads(), !request.file);
    if (request.dry_run) {
        on_first_rank(world, [&] { print_budget(request, budget); });
        if (const auto shortage = budget.memory_shortage()) {
            runner.warn("on this machine, " + *shortage);
        }
        return kDone;
    }
    if (!request.file) return sweep_to_output(world, runner, experiment, budget, request.format);
    if (options.has("format") || looks_like_text(request.file->path)) {
        runner.warn(
            fmt::format("{} is an HDF5 file, whatever its name or --format; for CSV, use nimsweep "
                        "export on it, "
                        "or -o - --format csv",
                        request.file->path));
    }
    return sweep_to_file(world, runner, experiment, budget, *request.file);
}

}  // namespace nimsweep::cli
