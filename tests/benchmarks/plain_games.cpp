// The yardstick for Nim, Kayles, Wythoff and Chomp: one game at a time, listing the moves of every
// turn. Who wins a position comes from a nim-sum or from a table that is filled beforehand.
// Usage: plain_games GAME MISTAKE GAMES SIZE...
// MISTAKE is smallest or random. Prints Player 1's wins at abilities 0.9 and 0.8.
#include <algorithm>
#include <array>
#include <cstdio>
#include <functional>
#include <random>
#include <string>
#include <vector>

namespace {

using Sizes = std::vector<std::size_t>;

struct Move {
    std::size_t pile;
    std::size_t amount;
    std::size_t place;
    bool wins;
};

using Moves = std::vector<Move>;

bool some_move_wins(const Moves& moves) {
    return std::any_of(moves.begin(), moves.end(), [](const Move& move) { return move.wins; });
}

struct Nim {
    Sizes start;

    static void list(const Sizes& piles, Moves& moves) {
        std::size_t sum = 0;
        for (const std::size_t size : piles) sum ^= size;
        for (std::size_t pile = 0; pile < piles.size(); ++pile) {
            for (std::size_t amount = 1; amount <= piles[pile]; ++amount) {
                moves.push_back({pile, amount, 0, piles[pile] - amount == (piles[pile] ^ sum)});
            }
        }
    }

    static void apply(const Move& move, Sizes& piles) { piles[move.pile] -= move.amount; }
};

struct Kayles {
    Sizes start;
    Sizes grundy{0};

    explicit Kayles(Sizes rows) : start(std::move(rows)) {
        std::sort(start.begin(), start.end(), std::greater{});
        for (std::size_t size = 1; size <= start[0]; ++size) {
            std::array<bool, 32> reached{};
            for (std::size_t left = size - std::min<std::size_t>(size, 2); left < size; ++left) {
                for (std::size_t part = 0; part <= left / 2; ++part) {
                    reached[grundy[part] ^ grundy[left - part]] = true;
                }
            }
            grundy.push_back(0);
            while (reached[grundy.back()]) ++grundy.back();
        }
    }

    void list(const Sizes& rows, Moves& moves) const {
        std::size_t sum = 0;
        for (const std::size_t size : rows) sum ^= grundy[size];
        for (std::size_t row = 0; row < rows.size(); ++row) {
            for (std::size_t amount = 1; amount <= std::min<std::size_t>(rows[row], 2); ++amount) {
                const std::size_t left = rows[row] - amount;
                for (std::size_t part = 0; part <= left / 2; ++part) {
                    const std::size_t after = grundy[part] ^ grundy[left - part];
                    moves.push_back({row, amount, part, after == (grundy[rows[row]] ^ sum)});
                }
            }
        }
    }

    static void apply(const Move& move, Sizes& rows) {
        rows[move.pile] -= move.amount + move.place;
        rows.push_back(move.place);
        std::sort(rows.begin(), rows.end(), std::greater{});
        while (!rows.empty() && rows.back() == 0) rows.pop_back();
    }
};

struct Wythoff {
    Sizes start;
    std::vector<std::vector<char>> won;

    explicit Wythoff(Sizes piles)
        : start(std::move(piles)), won(start[0] + 1, std::vector<char>(start[1] + 1)) {
        Moves moves;
        for (std::size_t a = 0; a <= start[0]; ++a) {
            for (std::size_t b = 0; b <= start[1]; ++b, moves.clear()) {
                list({a, b}, moves);
                won[a][b] = some_move_wins(moves);
            }
        }
    }

    void list(const Sizes& piles, Moves& moves) const {
        const std::size_t a = piles[0];
        const std::size_t b = piles[1];
        for (std::size_t k = 1; k <= a; ++k) moves.push_back({0, k, k, !won[a - k][b]});
        for (std::size_t k = 1; k <= b; ++k) moves.push_back({1, k, k, !won[a][b - k]});
        for (std::size_t k = 1; k <= std::min(a, b); ++k) {
            moves.push_back({2, 2 * k, k, !won[a - k][b - k]});
        }
    }

    static void apply(const Move& move, Sizes& piles) {
        if (move.pile != 1) piles[0] -= move.place;
        if (move.pile != 0) piles[1] -= move.place;
    }
};

// A position is the rows' lengths. The table has a bit for the staircase at the edge of each, so
// the two sides may add up to about 30.
struct Chomp {
    Sizes start;
    std::vector<bool> won;

    explicit Chomp(const Sizes& sides)
        : start(sides[0], sides[1]), won(std::size_t{1} << (sides[0] + sides[1])) {
        Sizes rows(sides[0]);
        fill(rows, 0);
    }

    // In an order that reaches each position after all those inside it.
    void fill(Sizes& rows, std::size_t row) {
        if (row == rows.size()) {
            Moves moves;
            list(rows, moves);
            won[eat(rows, rows.size(), 0).staircase] = some_move_wins(moves);
            return;
        }
        for (rows[row] = 0; rows[row] <= (row == 0 ? start[0] : rows[row - 1]); ++rows[row]) {
            fill(rows, row + 1);
        }
    }

    struct Bite {
        std::size_t squares = 0;
        std::size_t staircase = 0;
    };

    static Bite eat(const Sizes& rows, std::size_t from_row, std::size_t column) {
        Bite bite;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const std::size_t left = row < from_row ? rows[row] : std::min(rows[row], column);
            bite.squares += rows[row] - left;
            bite.staircase |= std::size_t{1} << (left + rows.size() - 1 - row);
        }
        return bite;
    }

    void list(const Sizes& rows, Moves& moves) const {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            for (std::size_t column = row == 0 ? 1 : 0; column < rows[row]; ++column) {
                const Bite bite = eat(rows, row, column);
                moves.push_back({row, bite.squares, column, !won[bite.staircase]});
            }
        }
    }

    static void apply(const Move& move, Sizes& rows) {
        for (std::size_t row = move.pile; row < rows.size(); ++row) {
            rows[row] = std::min(rows[row], move.place);
        }
    }
};

template <class Game>
std::size_t play(const Game& game, bool random_mistakes, std::size_t games) {
    std::mt19937_64 bits(1);
    std::array on_form{std::bernoulli_distribution(0.9), std::bernoulli_distribution(0.8)};
    Moves moves;
    Sizes position;
    std::size_t wins = 0;
    while (games-- > 0) {
        position = game.start;
        std::size_t mover = 0;
        for (;; mover = 1 - mover) {
            moves.clear();
            game.list(position, moves);
            if (moves.empty()) break;
            const Move* smallest = moves.data();
            const Move* largest_win = nullptr;
            for (const Move& move : moves) {
                if (move.amount < smallest->amount) smallest = &move;
                if (move.wins && (largest_win == nullptr || move.amount > largest_win->amount)) {
                    largest_win = &move;
                }
            }
            const Move* chosen = smallest;
            if (on_form[mover](bits)) {
                if (largest_win != nullptr) chosen = largest_win;
            } else if (random_mistakes) {
                chosen =
                    &moves[std::uniform_int_distribution<std::size_t>(0, moves.size() - 1)(bits)];
            }
            Game::apply(*chosen, position);
        }
        wins += mover;
    }
    return wins;
}

}  // namespace

int main(int count, char** words) {
    if (count < 5) return 2;
    const std::string name = words[1];
    const bool random = std::string(words[2]) == "random";
    const std::size_t games = std::stoul(words[3]);
    Sizes sizes;
    for (int i = 4; i < count; ++i) sizes.push_back(std::stoul(words[i]));
    const auto print = [&](const auto& game) { std::printf("%zu\n", play(game, random, games)); };
    if (name == "nim") print(Nim{sizes});
    if (name == "kayles") print(Kayles(sizes));
    if (name == "wythoff") print(Wythoff(sizes));
    if (name == "chomp") print(Chomp(sizes));
}
