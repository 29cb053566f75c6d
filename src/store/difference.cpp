#include <fmt/format.h>

#include <algorithm>

#include "nimsweep/error.hpp"
#include "notation/game.hpp"
#include "store/header.hpp"

namespace nimsweep {
namespace {

template <class Value>
void compare(std::string_view what, const Value& stored, const Value& wanted) {
    if (stored == wanted) return;
    throw InputError(fmt::format("the file holds another experiment: it has {} {}, not {}", what,
                                 stored, wanted));
}

template <class Value>
void compare_axis(std::string_view name, const std::vector<Value>& stored,
                  const std::vector<Value>& wanted) {
    compare(name, axis_text(stored), axis_text(wanted));
    const auto [old_value, new_value] = std::ranges::mismatch(stored, wanted);
    if (old_value != stored.end()) {
        compare(fmt::format("on its {} axis", name), *old_value, *new_value);
    }
}

}  // namespace

void check_same_experiment(const Header& stored, const Experiment& wanted) {
    const auto& [game, grid, sampling] = stored.experiment;
    compare<std::string>("engine", stored.experiment.engine(), wanted.engine());
    compare("moves", moves_text(game), moves_text(wanted.game));
    compare("--best", name_of(game.policy().best), name_of(wanted.game.policy().best));
    compare("--lost", name_of(game.policy().lost), name_of(wanted.game.policy().lost));
    compare("--mistake", name_of(game.policy().mistake), name_of(wanted.game.policy().mistake));
    compare_axis("p1", grid.p1(), wanted.grid.p1());
    compare_axis("p2", grid.p2(), wanted.grid.p2());
    for (std::size_t i = 0; i < grid.sizes().size(); ++i) {
        compare_axis(fmt::format("n{}", i + 1), grid.sizes()[i], wanted.grid.sizes()[i]);
    }
    if (!sampling || !wanted.sampling) return;
    compare("--games", sampling->games, wanted.sampling->games);
    compare("--seed", sampling->seed, wanted.sampling->seed);
    if (sampling->stream_version != wanted.sampling->stream_version) {
        throw InputError(fmt::format(
            "the file has stream version {} and this program {}, so only nimsweep {} can finish it",
            sampling->stream_version, wanted.sampling->stream_version, stored.nimsweep_version));
    }
}

}  // namespace nimsweep
