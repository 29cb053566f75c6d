#include "tables/pile_tables.hpp"

namespace nimsweep {

PileTables::PileTables(const Match& match, const Playbooks& playbooks, Position largest)
    : judge_(match, largest), playbooks_(playbooks), convention_(match.convention()) {
    const std::span<const MoveSet> sets = move_sets(match);
    for (std::size_t i = 0; i < sets.size(); ++i) {
        const auto first =
            static_cast<std::size_t>(std::ranges::find(sets, sets[i]) - sets.begin());
        piles_.push_back(first < i ? piles_[first]
                                   : std::make_shared<const Pile>(sets[i], judge_.sequence(i)));
    }
}

bool PileTables::has_losing_move(Position classes, NimSum sum) const {
    MoveMask losing = 0;
    for (std::size_t i = 0; i < piles(); ++i) losing |= pool_of(classes, sum, Pool::losing, i).mask;
    return losing != 0;
}

}  // namespace nimsweep
