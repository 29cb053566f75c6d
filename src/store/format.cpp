#include "store/format.hpp"

#include <fmt/format.h>
#include <hdf5_hl.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <sstream>

#include "nimsweep/error.hpp"
#include "notation/game.hpp"
#include "store/attributes.hpp"
#include "study/bounds.hpp"

namespace nimsweep {
namespace {

using h5::check;
using h5::Handle;

std::string pile_axis_name(std::size_t pile) {
    return fmt::format("n{}", pile + 1);
}

void write_attributes(const Handle& file, const Experiment& experiment,
                      const std::string& command) {
    const Policy& policy = experiment.game.policy();
    h5::write_text(file, "format", "nimsweep");
    h5::write_number(file, "format_version", std::int64_t{kFormatVersion});
    h5::write_text(file, "engine", experiment.engine());
    h5::write_text(file, "moves", moves_text(experiment.game));
    h5::write_text(file, "best", name_of(policy.best));
    h5::write_text(file, "lost", name_of(policy.lost));
    h5::write_text(file, "mistake", name_of(policy.mistake));
    h5::write_text(file, "nimsweep_version", NIMSWEEP_VERSION);
    h5::write_text(file, "command", command);
    if (const auto& sampling = experiment.sampling) {
        h5::write_number(file, "games", static_cast<std::int64_t>(sampling->games));
        h5::write_number(file, "seed", sampling->seed);
        h5::write_number(file, "stream_version",
                         static_cast<std::int64_t>(sampling->stream_version));
    }
}

// Contiguous and allocated at once, so that writing a cell never changes any metadata.
Handle create_cells(const Handle& file, const Grid& grid) {
    const Handle settings(H5Pcreate(H5P_DATASET_CREATE));
    const double missing = std::numeric_limits<double>::quiet_NaN();
    check(H5Pset_layout(*settings, H5D_CONTIGUOUS));
    check(H5Pset_alloc_time(*settings, H5D_ALLOC_TIME_EARLY));
    check(H5Pset_fill_time(*settings, H5D_FILL_TIME_ALLOC));
    check(H5Pset_fill_value(*settings, H5T_NATIVE_DOUBLE, &missing));
    Handle cells(H5Dcreate2(*file, kCellsName, H5T_IEEE_F64LE, *h5::make_space(shape_of(grid)),
                            H5P_DEFAULT, *settings, H5P_DEFAULT));
    h5::write_text(cells, "long_name", "Player 1's chance of winning");
    return cells;
}

template <class Value>
void write_axis(const Handle& file, const Handle& cells, std::size_t dimension,
                const std::string& name, const std::string& meaning,
                const std::vector<Value>& values) {
    const hid_t stored_type = std::is_integral_v<Value> ? H5T_STD_I64LE : H5T_IEEE_F64LE;
    Handle axis(H5Dcreate2(*file, name.c_str(), stored_type, *h5::make_space({values.size()}),
                           H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    check(H5Dwrite(*axis, h5::type_of<Value>(), H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()));
    h5::write_text(axis, "long_name", meaning);
    check(H5DSset_scale(*axis, name.c_str()));
    check(H5DSattach_scale(*cells, *axis, static_cast<unsigned>(dimension)));
    axis.close();
}

template <class Value>
Value required(std::optional<Value> value, const char* name) {
    if (!value) throw InputError(fmt::format("its attribute {} is missing", name));
    return std::move(*value);
}

std::string text(const Handle& file, const char* name) {
    return required(h5::read_text(file, name), name);
}

std::uint64_t count(const Handle& file, const char* name) {
    return required(h5::read_count(file, name), name);
}

template <class Choice, std::size_t kSize>
Choice choice(const Handle& file, const char* name,
              const std::array<std::string_view, kSize>& names) {
    const std::string value = text(file, name);
    const auto found = std::ranges::find(names, value);
    if (found == names.end()) throw InputError(fmt::format("its attribute {} is {}", name, value));
    return static_cast<Choice>(found - names.begin());
}

Game read_game(const Handle& file) {
    const std::string moves = text(file, "moves");
    std::vector<MoveSet> piles;
    std::istringstream all(moves);
    for (std::string pile; std::getline(all, pile, ';');) {
        std::istringstream list(pile);
        std::vector<int> amounts;
        for (int amount = 0; list >> amount; list.ignore()) amounts.push_back(amount);
        piles.emplace_back(amounts);
    }
    Game game(piles,
              {choice<Pick>(file, "best", kPickNames), choice<Pick>(file, "lost", kPickNames),
               choice<Mistake>(file, "mistake", kMistakeNames)});
    if (moves_text(game) != moves) throw InputError("its attribute moves is " + moves);
    return game;
}

template <class Value>
std::vector<Value> read_axis(const Handle& file, const std::string& name) {
    const Handle axis(H5Dopen2(*file, name.c_str(), H5P_DEFAULT));
    const h5::Shape shape = h5::shape_of(axis);
    if (shape.size() != 1 || shape[0] > kMaxSweepSize + 1) {
        throw InputError(fmt::format("its axis {} has the wrong shape", name));
    }
    std::vector<Value> values(shape[0]);
    check(H5Dread(*axis, h5::type_of<Value>(), H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()));
    if (std::ranges::adjacent_find(values, std::greater_equal<>{}) != values.end()) {
        throw InputError(fmt::format("its axis {} does not ascend", name));
    }
    return values;
}

Experiment read_experiment(const Handle& file) {
    Game game = read_game(file);
    std::vector<std::vector<int>> sizes;
    for (std::size_t pile = 0; pile < game.piles().size(); ++pile) {
        sizes.push_back(read_axis<int>(file, pile_axis_name(pile)));
    }
    Grid grid(read_axis<double>(file, "p1"), read_axis<double>(file, "p2"), std::move(sizes));
    if (h5::shape_of(Handle(H5Dopen2(*file, kCellsName, H5P_DEFAULT))) != shape_of(grid)) {
        throw InputError("its cells do not match its axes");
    }
    std::optional<Sampling> sampling;
    if (const std::string engine = text(file, "engine"); engine == "simulate") {
        sampling = {count(file, "games"), count(file, "seed"), count(file, "stream_version")};
        check_games(sampling->games);
    } else if (engine != "exact") {
        throw InputError("its attribute engine is " + engine);
    }
    return {std::move(game), std::move(grid), sampling};
}

}  // namespace

h5::Shape shape_of(const Grid& grid) {
    h5::Shape shape{grid.p1().size(), grid.p2().size()};
    for (const std::vector<int>& axis : grid.sizes()) shape.push_back(axis.size());
    return shape;
}

void lay_out(const Handle& file, const Experiment& experiment, const std::string& command) {
    const Grid& grid = experiment.grid;
    write_attributes(file, experiment, command);
    Handle cells = create_cells(file, grid);
    write_axis(file, cells, 0, "p1", "Player 1's ability", grid.p1());
    write_axis(file, cells, 1, "p2", "Player 2's ability", grid.p2());
    for (std::size_t pile = 0; pile < grid.sizes().size(); ++pile) {
        write_axis(file, cells, 2 + pile, pile_axis_name(pile),
                   fmt::format("sticks in pile {}", pile + 1), grid.sizes()[pile]);
    }
    cells.close();
}

Header read_header(const Handle& file) {
    if (h5::read_text(file, "format") != "nimsweep") {
        throw InputError("this HDF5 file is not a nimsweep result");
    }
    const std::optional<std::uint64_t> version = h5::read_count(file, "format_version");
    if (version > kFormatVersion) {
        throw InputError(fmt::format(
            "the file has format version {}, and this nimsweep reads up to {}; upgrade nimsweep",
            *version, kFormatVersion));
    }
    try {
        return {read_experiment(file), required(version, "format_version"),
                text(file, "nimsweep_version"), text(file, "command")};
    } catch (const InputError& error) {
        throw InputError(fmt::format("the file is damaged: {}", error.what()));
    }
}

}  // namespace nimsweep
