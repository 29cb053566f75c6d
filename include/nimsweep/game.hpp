// The rules of a game and the way that its players choose their moves.
#pragma once

#include <vector>

namespace nimsweep {

/// The amounts that may be taken from one pile.
class MoveSet {
public:
    /// Order and repeats do not matter. Throws InputError unless there are 1 to 64 amounts, each
    /// from 1 to 4,096.
    explicit MoveSet(std::vector<int> amounts);

    /// In ascending order.
    const std::vector<int>& amounts() const { return amounts_; }
    int smallest() const { return amounts_.front(); }
    int largest() const { return amounts_.back(); }

    bool operator==(const MoveSet&) const = default;

private:
    std::vector<int> amounts_;
};

/// How one of several moves is picked. Amounts are compared, and ties go to the first pile.
enum class Pick { smallest, largest, random };

/// What a player does who is not on form.
enum class Mistake { smallest, losing, random, any_amount };

/// How both players choose. The defaults are those of the paper's one-pile study.
struct Policy {
    Pick best = Pick::largest;   ///< On form, among the winning moves.
    Pick lost = Pick::smallest;  ///< On form with no winning move, among the legal moves.
    Mistake mistake = Mistake::smallest;

    bool operator==(const Policy&) const = default;
};

/// A move set for each pile, and a policy.
class Game {
public:
    /// Throws InputError unless there are 1 to 16 piles.
    explicit Game(std::vector<MoveSet> piles, Policy policy = {});

    const std::vector<MoveSet>& piles() const { return piles_; }
    const Policy& policy() const { return policy_; }

private:
    std::vector<MoveSet> piles_;
    Policy policy_;
};

}  // namespace nimsweep
