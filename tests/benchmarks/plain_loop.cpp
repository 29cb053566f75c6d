// The yardstick for any game and policy: one game at a time, as one would first write it.
// Usage: plain_loop BEST LOST MISTAKE GAMES MOVES SIZES [MOVES SIZES]...
// MOVES (ascending) and SIZES are lists with commas, a pair for each pile. Prints Player 1's wins
// from each combination of sizes, at abilities 0.9 and 0.8.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <random>
#include <sstream>
#include <string>
#include <vector>

namespace {

using Numbers = std::vector<std::size_t>;

enum class Way { smallest, largest, random, losing, any_amount };

struct Move {
    std::size_t pile;
    std::size_t amount;
};

struct Pile {
    Numbers moves;
    Numbers sizes;
    Numbers grundy;
};

Way parse_way(const std::string& name) {
    constexpr std::array kNames{"smallest", "largest", "random", "losing", "any-amount"};
    return static_cast<Way>(std::find(kNames.begin(), kNames.end(), name) - kNames.begin());
}

Numbers parse_list(const std::string& text) {
    Numbers numbers;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, ',');) numbers.push_back(std::stoul(part));
    return numbers;
}

Pile make_pile(const Numbers& moves, const Numbers& sizes) {
    Numbers grundy(*std::max_element(sizes.begin(), sizes.end()) + 1);
    for (std::size_t size = 0; size < grundy.size(); ++size) {
        const auto reaches_value = [&](std::size_t amount) {
            return amount <= size && grundy[size - amount] == grundy[size];
        };
        while (std::any_of(moves.begin(), moves.end(), reaches_value)) ++grundy[size];
    }
    return {moves, sizes, grundy};
}

class Player {
public:
    explicit Player(const std::vector<std::string>& words)
        : best_(parse_way(words[0])),
          lost_(parse_way(words[1])),
          mistake_(parse_way(words[2])),
          games_(std::stoul(words[3])) {
        for (std::size_t i = 4; i < words.size(); i += 2) {
            piles_.push_back(make_pile(parse_list(words[i]), parse_list(words[i + 1])));
        }
    }

    // Plays from every position that begins with the given sizes.
    void report(Numbers start = {}) {
        if (start.size() == piles_.size()) {
            std::size_t wins = 0;
            for (std::size_t game = 0; game < games_; ++game) {
                wins += first_player_wins(start) ? 1U : 0U;
            }
            std::printf("%zu\n", wins);
            return;
        }
        const Pile& pile = piles_[start.size()];
        start.push_back(0);
        for (const std::size_t size : pile.sizes) {
            start.back() = size;
            report(start);
        }
    }

private:
    bool first_player_wins(const Numbers& start) {
        constexpr std::array kOnForm{static_cast<std::uint64_t>(0.9 * 0x1p64),
                                     static_cast<std::uint64_t>(0.8 * 0x1p64)};
        sizes_ = start;
        for (std::size_t mover = 0;; mover ^= 1) {
            list_moves();
            if (legal_.empty()) return mover == 1;
            const Move move = bits_() < kOnForm[mover] ? on_form() : mistake();
            sizes_[move.pile] -= move.amount;
        }
    }

    void list_moves() {
        std::size_t sum = 0;
        for (std::size_t i = 0; i < piles_.size(); ++i) sum ^= piles_[i].grundy[sizes_[i]];
        legal_.clear();
        winning_.clear();
        losing_.clear();
        for (std::size_t i = 0; i < piles_.size(); ++i) {
            const Numbers& grundy = piles_[i].grundy;
            for (const std::size_t amount : piles_[i].moves) {
                if (amount > sizes_[i]) break;
                legal_.push_back({i, amount});
                if ((grundy[sizes_[i]] ^ grundy[sizes_[i] - amount]) == sum) {
                    winning_.push_back({i, amount});
                } else if (mistake_ == Way::losing) {
                    losing_.push_back({i, amount});
                }
            }
        }
    }

    Move on_form() { return winning_.empty() ? pick(legal_, lost_) : pick(winning_, best_); }

    Move mistake() {
        if (mistake_ == Way::random) return pick(legal_, Way::random);
        if (mistake_ == Way::any_amount) {
            std::size_t pile = below(piles_.size());
            while (sizes_[pile] == 0) pile = below(piles_.size());
            return {pile, std::min(sizes_[pile], 1 + below(piles_[pile].moves.back()))};
        }
        if (winning_.empty()) return on_form();
        if (mistake_ == Way::smallest) return pick(legal_, Way::smallest);
        return losing_.empty() ? on_form() : pick(losing_, Way::random);
    }

    Move pick(const std::vector<Move>& moves, Way way) {
        if (way == Way::random) return moves[below(moves.size())];
        return *std::min_element(moves.begin(), moves.end(), [way](const Move& x, const Move& y) {
            return way == Way::smallest ? x.amount < y.amount : x.amount > y.amount;
        });
    }

    std::size_t below(std::size_t count) {
        return std::uniform_int_distribution<std::size_t>(0, count - 1)(bits_);
    }

    Way best_;
    Way lost_;
    Way mistake_;
    std::size_t games_;
    std::vector<Pile> piles_;
    Numbers sizes_;
    std::vector<Move> legal_;
    std::vector<Move> winning_;
    std::vector<Move> losing_;
    std::mt19937_64 bits_{1};
};

}  // namespace

int main(int argc, char** argv) {
    if (argc < 7 || argc % 2 == 0) {
        std::fputs("usage: plain_loop BEST LOST MISTAKE GAMES MOVES SIZES [MOVES SIZES]...\n",
                   stderr);
        return 2;
    }
    Player({argv + 1, argv + argc}).report();
}
