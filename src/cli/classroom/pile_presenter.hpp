// Subtraction games and Nim: numbered piles of sticks.
#pragma once

#include "cli/classroom/presenter.hpp"

namespace nimsweep::cli {

class PilePresenter final : public Presenter {
public:
    using Presenter::Presenter;

    std::string rules() const override;
    std::string key_to_codes() const override;
    std::string what_to_type() const override;
    void draw(Position position) const override;
    std::string position_words(Position position) const override;
    Verb verb() const override { return kTake; }
    std::string move_words(Position before, const Move& move) const override;
    std::string choice_words(Position before, std::span<const Move> moves) const override;
    Move read_move(Position position, std::string_view answer) const override;

private:
    std::size_t piles() const { return ruleset().axes(); }
};

}  // namespace nimsweep::cli
