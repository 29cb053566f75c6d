// Judges any game, by a table of all the positions that follow those that it is asked about.
#pragma once

#include <functional>
#include <mutex>

#include "play/judge.hpp"
#include "tables/walk.hpp"

namespace nimsweep {

class TableJudge final : public Judge {
public:
    // It answers fastest for the starts up to `largest`, whose size must have been checked.
    // `pulse` is called for each new position. It may throw, and the judge is then of no more use.
    TableJudge(const Match& match, Position largest, std::function<void()> pulse = {});

    bool mover_wins(Position position) const override { return value(position) != 0; }
    std::optional<int> grundy(Position position) const override;

private:
    // The Grundy value, or under misère play 1 for a win and 0 for a loss.
    Label value(Position position) const;

    mutable std::mutex mutex_;
    mutable Walk walk_;
};

}  // namespace nimsweep
