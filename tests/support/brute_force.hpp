// The model of docs/model.md, solved by search over whole positions. It includes nothing of the
// product, and knows of no Grundy values, so that a wrong rule there cannot be repeated here.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace brute_force {

using Position = std::vector<int>;

struct Option {
    int amount;
    Position after;
};

struct Game {
    std::function<std::vector<Option>(const Position&)> options;  // In the order that breaks ties.
    std::vector<int> largest_moves{};                             // By pile, for any-amount.
    std::function<Position(const Position&)> start = std::identity{};  // From n1, n2, ...
};

inline Game subtraction(const std::vector<std::vector<int>>& sets) {
    Game game{[sets](const Position& position) {
        std::vector<Option> options;
        for (std::size_t pile = 0; pile < sets.size(); ++pile) {
            for (const int amount : sets[pile]) {
                if (amount > position[pile]) continue;
                options.push_back({amount, position});
                options.back().after[pile] -= amount;
            }
        }
        return options;
    }};
    for (const std::vector<int>& set : sets) game.largest_moves.push_back(std::ranges::max(set));
    return game;
}

// The policy is in the words of the command line.
struct Player {
    double ability;
    std::string best;
    std::string lost;
    std::string mistake;
    bool exploits = false;
};

class Solver {
public:
    Solver(Game game, bool misere, std::array<Player, 2> players)
        : game_(std::move(game)), misere_(misere), players_(std::move(players)) {}

    Position start(const Position& sizes) const { return game_.start(sizes); }

    // Under perfect play.
    bool mover_wins(const Position& position) {
        if (const auto known = wins_.find(position); known != wins_.end()) return known->second;
        const std::vector<Option> options = game_.options(position);
        bool wins = options.empty() && misere_;
        for (const Option& option : options) wins = wins || !mover_wins(option.after);
        return wins_[position] = wins;
    }

    // Player 1's chance, with Player 1 (mover 0) or Player 2 (mover 1) to move.
    double w1(const Position& position, std::size_t mover = 0) {
        if (const auto known = w1_[mover].find(position); known != w1_[mover].end()) {
            return known->second;
        }
        const std::vector<Option> legal = game_.options(position);
        if (legal.empty()) return (mover == 0) == misere_ ? 1 : 0;
        std::vector<Option> winning;
        std::vector<Option> losing;
        for (const Option& option : legal) {
            (mover_wins(option.after) ? losing : winning).push_back(option);
        }

        const Player& player = players_[mover];
        const double on_form = player.exploits   ? best_of(legal, mover)
                               : winning.empty() ? after(legal, player.lost, mover)
                                                 : after(winning, player.best, mover);
        double mistaken = on_form;
        if (player.mistake == "smallest" && !winning.empty()) {
            mistaken = after(legal, "smallest", mover);
        } else if (player.mistake == "losing" && !winning.empty() && !losing.empty()) {
            mistaken = after(losing, "random", mover);
        } else if (player.mistake == "random") {
            mistaken = after(legal, "random", mover);
        } else if (player.mistake == "any-amount") {
            mistaken = after_any_amount(position, mover);
        }
        // In this form, a certain result stays exactly 0 or 1.
        return w1_[mover][position] =
                   player.ability == 1 ? on_form : mistaken + player.ability * (on_form - mistaken);
    }

private:
    double after(const std::vector<Option>& options, const std::string& pick, std::size_t mover) {
        if (pick != "random") {
            // Of equal elements, both of these find the first.
            const auto chosen = pick == "largest"
                                    ? std::ranges::max_element(options, {}, &Option::amount)
                                    : std::ranges::min_element(options, {}, &Option::amount);
            return w1(chosen->after, 1 - mover);
        }
        double sum = 0;
        for (const Option& option : options) sum += w1(option.after, 1 - mover);
        return sum / static_cast<double>(options.size());
    }

    double best_of(const std::vector<Option>& options, std::size_t mover) {
        std::vector<double> chances;
        for (const Option& option : options) chances.push_back(w1(option.after, 1 - mover));
        return mover == 0 ? std::ranges::max(chances) : std::ranges::min(chances);
    }

    double after_any_amount(const Position& position, std::size_t mover) {
        double sum = 0;
        int piles = 0;
        for (std::size_t pile = 0; pile < position.size(); ++pile) {
            if (position[pile] == 0) continue;
            std::vector<Option> draws;
            for (int amount = 1; amount <= game_.largest_moves.at(pile); ++amount) {
                draws.push_back({amount, position});
                draws.back().after[pile] = std::max(0, position[pile] - amount);
            }
            sum += after(draws, "random", mover);
            ++piles;
        }
        return sum / piles;
    }

    Game game_;
    bool misere_;
    std::array<Player, 2> players_;
    std::map<Position, bool> wins_;
    std::array<std::map<Position, double>, 2> w1_;
};

}  // namespace brute_force
