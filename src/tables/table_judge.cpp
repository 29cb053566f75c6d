#include "tables/table_judge.hpp"

#include <algorithm>

#include "play/ending.hpp"

namespace nimsweep {
namespace {

Label least_absent(Position, std::span<const Move>, std::span<const Label> values) {
    std::vector<char> present(values.size() + 1);
    for (const Label value : values) {
        if (value < present.size()) present[value] = 1;
    }
    return static_cast<Label>(std::ranges::find(present, 0) - present.begin());
}

Label misere_outcome(Position, std::span<const Move>, std::span<const Label> outcomes) {
    return outcomes.empty() || std::ranges::find(outcomes, Label{0}) != outcomes.end() ? 1 : 0;
}

}  // namespace

TableJudge::TableJudge(const Match& match, Position largest, std::function<void()> pulse)
    : Judge(match),
      walk_(
          ruleset(),
          [this, pulse = std::move(pulse)](Position position) {
              if (pulse) pulse();
              return ruleset().moves(position);
          },
          mover_wins_at_end(convention()) ? misere_outcome : least_absent) {
    walk_.reserve(largest);
}

std::optional<int> TableJudge::grundy(Position position) const {
    if (mover_wins_at_end(convention())) return std::nullopt;
    return static_cast<int>(value(position));
}

Label TableJudge::value(Position position) const {
    const std::lock_guard lock(mutex_);
    return walk_.label_of(position);
}

}  // namespace nimsweep
