// Games, matches and single turns.
#include <algorithm>

#include "games/subtraction.hpp"
#include "nimsweep/error.hpp"
#include "notation/game.hpp"
#include "play/turn.hpp"
#include "python/module.hpp"
#include "study/bounds.hpp"
#include "study/description.hpp"
#include "tables/nim_sum_judge.hpp"

namespace nimsweep::python {
namespace {

using Sizes = std::vector<Size>;
using Ratio = std::pair<std::uint32_t, std::uint32_t>;
// The position after, pile, amount, legal, wins, and the chances on form and as a mistake.
using BranchRow = std::tuple<Sizes, std::size_t, int, bool, bool, Ratio, Ratio>;

Match subtraction_match(const std::vector<std::vector<int>>& amounts) {
    return {std::vector<MoveSet>(amounts.begin(), amounts.end()), Policies{}};
}

Match with_misere_play(const Match& match) {
    const std::span<const MoveSet> sets = move_sets(match);
    return {{sets.begin(), sets.end()}, match.policies(), Convention::misere};
}

Match with_policy(const Match& match, std::string_view part_name, std::string_view text) {
    Policies policies = match.policies();
    for (const PolicyPart& part : kPolicyParts) {
        if (part.name == part_name) part.read(text, policies);
    }
    const std::span<const MoveSet> sets = move_sets(match);
    return {{sets.begin(), sets.end()}, policies, match.convention()};
}

std::vector<std::pair<std::string, std::string>> description(const Match& match) {
    std::vector<std::pair<std::string, std::string>> pairs;
    for (const Field& field : describe(match)) pairs.emplace_back(field.key, field.text());
    return pairs;
}

// Gives the turn at any position, and keeps its judge for as long as that reaches.
class Turns {
public:
    explicit Turns(Match match) : match_(std::move(match)), reach_(match_.ruleset().axes(), -1) {}

    std::vector<BranchRow> at(const Sizes& position, Player mover) {
        reach(position);
        std::vector<BranchRow> rows;
        for (const Branch& branch : turn(match_, *judge_, position, mover).branches) {
            rows.emplace_back(match_.ruleset().after(position, branch.move), branch.move.pile,
                              branch.move.amount, branch.legal, branch.wins,
                              Ratio{branch.on_form.ways, branch.on_form.out_of},
                              Ratio{branch.mistake.ways, branch.mistake.out_of});
        }
        return rows;
    }

    std::optional<int> grundy(const Sizes& position) {
        reach(position);
        if (match_.convention() == Convention::misere) return std::nullopt;
        return judge_->nim_sum(position).sum;
    }

    bool mover_wins(const Sizes& position) {
        reach(position);
        return judge_->mover_wins(position);
    }

private:
    void reach(const Sizes& position) {
        if (position.size() != reach_.size()) throw InputError("give one size for each pile");
        for (std::size_t i = 0; i < position.size(); ++i) {
            if (position[i] > reach_[i] && reach_[i] < kPeriodSearch) {
                for (Size& size : reach_) size = std::max<Size>(size, 0);
                reach_[i] = std::min(2 * position[i], kPeriodSearch);
                judge_.emplace(match_, reach_);
            }
            if (position[i] > reach_[i] && !judge_->sequence(i).period()) {
                throw InputError(braced(judge_->moves(i)) +
                                 " shows no period, so its pile holds "
                                 "at most 10^7 sticks");
            }
        }
    }

    Match match_;
    Sizes reach_;
    std::optional<NimSumJudge> judge_;
};

}  // namespace

void bind_match(nb::module_& module) {
    nb::class_<Match>(module, "Match")
        .def_static("of_moves", subtraction_match)
        .def("with_misere_play", with_misere_play)
        .def("with_policy", with_policy)
        .def("describe", description)
        .def_prop_ro("axes", [](const Match& match) { return match.ruleset().axes(); })
        .def_prop_ro("is_classic", [](const Match& match) { return as_classic(match).has_value(); })
        .def_prop_ro("stuck_mover_wins",
                     [](const Match& match) { return mover_wins_at_end(match.convention()); });
    nb::class_<Turns>(module, "Turns")
        .def(nb::init<Match>())
        .def("at", &Turns::at)
        .def("grundy", &Turns::grundy)
        .def("mover_wins", &Turns::mover_wins);
}

}  // namespace nimsweep::python
