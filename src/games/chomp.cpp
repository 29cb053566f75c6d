// Chomp: a move eats a square of a bar, and all that are at least as far from the poisoned corner
// in both directions. The corner itself is no move.
//
// A position is the lengths of the rows that are left, from the poisoned one. A move's pile is its
// row and its place is its column, both from 0.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "games/make_ruleset.hpp"

namespace nimsweep {

class Chomp final : public Ruleset {
public:
    std::string name() const override { return "chomp"; }
    std::size_t axes() const override { return 2; }
    std::string axis_meaning(std::size_t axis) const override {
        return axis == 0 ? "rows" : "columns";
    }

    std::vector<Size> start(Position sizes) const override {
        return std::vector<Size>(static_cast<std::size_t>(sizes[1] == 0 ? 0 : sizes[0]), sizes[1]);
    }

    // From the far corner back: a square's move eats the rest of its row, and what the move in the
    // next row and the same column eats.
    std::vector<Move> moves(Position rows) const override {
        if (rows.empty()) return {};
        std::vector<Move> moves(static_cast<std::size_t>(std::reduce(rows.begin(), rows.end())));
        std::vector<int> eaten(static_cast<std::size_t>(rows[0]));
        std::size_t square = moves.size();
        for (std::size_t row = rows.size(); row-- > 0;) {
            const auto length = static_cast<std::size_t>(rows[row]);
            for (std::size_t column = length; column-- > 0;) {
                eaten[column] += static_cast<int>(length - column);
                moves[--square] = {row, eaten[column], static_cast<int>(column)};
            }
        }
        moves.erase(moves.begin());
        return moves;
    }

    void apply(const Move& move, std::vector<Size>& rows) const override {
        if (move.place == 0) rows.resize(move.pile);
        for (std::size_t row = move.pile; row < rows.size(); ++row) {
            rows[row] = std::min<Size>(rows[row], move.place);
        }
    }

    // The edge of what is left is a staircase from corner to corner, with half the bar inside it on
    // average.
    Extent extent(Position largest) const override {
        const auto rows = static_cast<double>(largest[0]);
        const auto columns = static_cast<double>(largest[1]);
        double staircases = 1;
        for (double step = 1; step <= std::min(rows, columns) && std::isfinite(staircases);
             ++step) {
            staircases = staircases * (std::max(rows, columns) + step) / step;
        }
        return {staircases, staircases * rows * columns / 2, rows};
    }
};

template SharedRuleset make_ruleset<Chomp>(std::size_t);

}  // namespace nimsweep
