#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/command.hpp"
#include "cli/options/game.hpp"
#include "cli/options/result_operand.hpp"
#include "notation/game.hpp"

namespace nimsweep::cli {
namespace {

void add_attributes(Table& table, const Header& header, Format format) {
    const Experiment& experiment = header.experiment;
    const auto row = [&](const char* key, const std::string& text) {
        table.add(key).add(text).end_row();
    };
    std::string moves = moves_text(experiment.game);
    if (format == Format::csv) std::ranges::replace(moves, ',', ' ');
    row("format", "nimsweep");
    row("format_version", std::to_string(header.format_version));
    row("engine", experiment.engine());
    row("moves", moves);
    row("best", name_of(experiment.game.policy().best));
    row("lost", name_of(experiment.game.policy().lost));
    row("mistake", name_of(experiment.game.policy().mistake));
    if (const auto& sampling = experiment.sampling) {
        row("games", std::to_string(sampling->games));
        row("seed", std::to_string(sampling->seed));
        row("stream_version", std::to_string(sampling->stream_version));
    }
    row("nimsweep_version", header.nimsweep_version);
    row("command", header.command);
}

void add_axes(Table& table, const Grid& grid) {
    table.add("p1").add(axis_text(grid.p1())).end_row();
    table.add("p2").add(axis_text(grid.p2())).end_row();
    for (std::size_t pile = 0; pile < grid.sizes().size(); ++pile) {
        table.add(fmt::format("n{}", pile + 1)).add(axis_text(grid.sizes()[pile])).end_row();
    }
}

int run_status(const Options& options) {
    const ResultReader file = open_result(options.operand());
    const Format format = read_format(options);
    const Grid& grid = file.header().experiment.grid;
    std::uint64_t done = 0;
    file.scan([&](std::uint64_t, std::span<const double> values) {
        for (const double value : values) done += std::isnan(value) ? 0U : 1U;
    });

    Table table(format, {{"key", 16}, {"value"}});
    add_attributes(table, file.header(), format);
    if (format == Format::table) add_axes(table, grid);
    table.add("cells").add(grid.cells()).end_row();
    table.add("cells_done").add(done).end_row();
    if (format == Format::table) {
        // Rounded down, so that 100% means finished.
        const double share = static_cast<double>(done) / static_cast<double>(grid.cells());
        table.add("done").add(fmt::format("{}%", std::floor(1000 * share) / 10)).end_row();
    }
    table.finish();
    return kDone;
}

}  // namespace

Command status_command() {
    const Syntax syntax{"status",
                        "Shows a result file's parameters, and how much of it is done.",
                        "nimsweep status one.h5",
                        {format_option()},
                        "FILE"};
    return {"show a result file's parameters and the share done", syntax, run_status};
}

}  // namespace nimsweep::cli
