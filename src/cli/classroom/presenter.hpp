// How the classroom commands draw a game, speak of it, and read its moves. The base class suits any
// game: it names a move by the position after it.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/ruleset.hpp"

namespace nimsweep::cli {

struct Verb {
    std::string_view plain, present, past, gerund;
};

constexpr Verb kTake{"take", "takes", "took", "taking"};

// A longer choice of moves is cut short, except among piles, where it is written in runs.
constexpr std::size_t kMostNamed = 12;

class Presenter {
public:
    explicit Presenter(const Ruleset& ruleset) : ruleset_(ruleset) {}
    virtual ~Presenter() = default;

    const Ruleset& ruleset() const { return ruleset_; }

    virtual std::string rules() const;         // Sentences, but none on who wins.
    virtual std::string key_to_codes() const;  // A sentence.
    virtual std::string what_to_type() const;  // What follows "Type".
    std::string instructions() const;

    virtual void draw(Position position) const;
    virtual std::string position_words(Position position) const;  // What follows "faced".

    // What follows the verb, for one move or for a choice of several.
    virtual Verb verb() const { return {"move to", "moves to", "moved to", "moving to"}; }
    virtual std::string move_words(Position before, const Move& move) const;
    virtual std::string choice_words(Position before, std::span<const Move> moves) const;

    // From a move's numbers or its words. Throws InputError, with what to tell the person, unless
    // the move is legal.
    virtual Move read_move(Position position, std::string_view answer) const;

protected:
    // A move's numbers as move_numbers() gives them, where there are other ways to type it.
    virtual std::vector<Size> usual_form(std::vector<Size> numbers) const { return numbers; }

    // The whole numbers of an answer, between spaces, colons or commas. Empty if it has other text.
    static std::vector<Size> read_numbers(std::string_view answer);

private:
    const Ruleset& ruleset_;
};

// The one that suits the game best. It refers to the ruleset.
std::unique_ptr<const Presenter> presenter_for(const Ruleset& ruleset);

}  // namespace nimsweep::cli
