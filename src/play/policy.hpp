// The one definition of what a policy means. Every engine derives its tables from rule_for().
#pragma once

#include <array>

#include "nimsweep/game.hpp"

namespace nimsweep {

enum class Form { on_form, mistake };

// How a player who has a legal move stands.
enum class Standing {
    lost,  // No move wins.
    won,   // Some moves win, and some do not.
    all_moves_win,
};

inline constexpr std::array kForms{Form::on_form, Form::mistake};
inline constexpr std::array kStandings{Standing::lost, Standing::won, Standing::all_moves_win};

// The moves that a player considers.
enum class Pool {
    legal,
    winning,
    losing,      // Legal, but not winning.
    any_amount,  // A non-empty pile, then 1 up to its largest move, cut to the pile's size.
};

struct Rule {
    Pool pool;
    Pick pick;

    bool operator==(const Rule&) const = default;
};

// The pool of the rule returned is never empty.
constexpr Rule rule_for(const Policy& policy, Form form, Standing standing) {
    if (form == Form::mistake) {
        switch (policy.mistake) {
            case Mistake::smallest:
                if (standing != Standing::lost) return {Pool::legal, Pick::smallest};
                break;
            case Mistake::losing:
                if (standing == Standing::won) return {Pool::losing, Pick::random};
                break;
            case Mistake::random: return {Pool::legal, Pick::random};
            case Mistake::any_amount: return {Pool::any_amount, Pick::random};
        }
    }
    if (standing == Standing::lost) return {Pool::legal, policy.lost};
    return {Pool::winning, policy.best};
}

}  // namespace nimsweep
