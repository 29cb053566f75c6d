// Wythoff's game: a move takes any amount from one of two piles, or the same from both.
#include <algorithm>

#include "games/make_ruleset.hpp"

namespace nimsweep {

class Wythoff final : public Ruleset {
public:
    std::string name() const override { return "wythoff"; }
    std::size_t axes() const override { return 2; }

    std::vector<Move> moves(Position position) const override {
        std::vector<Move> moves;
        for (int sticks = 1; sticks <= position[0]; ++sticks) moves.push_back({0, sticks});
        for (int sticks = 1; sticks <= position[1]; ++sticks) moves.push_back({1, sticks});
        for (int each = 1; each <= std::min(position[0], position[1]); ++each) {
            moves.push_back({kBoth, 2 * each});
        }
        return moves;
    }

    void apply(const Move& move, std::vector<Size>& position) const override {
        if (move.pile == kBoth) {
            for (Size& size : position) size -= move.amount / 2;
        } else {
            position[move.pile] -= move.amount;
        }
    }

    Extent extent(Position largest) const override {
        const Size most_moves = largest[0] + largest[1] + std::min(largest[0], largest[1]);
        const double positions = positions_up_to(largest);
        return {positions, positions * static_cast<double>(most_moves) / 2, 2};
    }

private:
    static constexpr std::size_t kBoth = 2;  // In place of a move's pile.
};

template SharedRuleset make_ruleset<Wythoff>(std::size_t);

}  // namespace nimsweep
