// A record of games: CSV with one move a row, which nimsweep-analyze fit reads.
#pragma once

#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

#include "games/ruleset.hpp"

namespace nimsweep::cli {

class Record {
public:
    // Starts the file, or goes on in the columns that it has. Throws InputError, and changes
    // nothing, if it cannot be written or is no record for this game.
    Record(std::string path, const Ruleset& ruleset);

    // The row is written at once, so that an interrupted game keeps its moves.
    void add(int player, bool is_person, Position before, const Move& move);

private:
    void follow(std::string_view text);
    bool has(std::string_view column) const;
    void write(const std::string& text);

    std::string path_;
    const Ruleset& ruleset_;
    std::vector<std::string> columns_{"game", "player", "position", "after", "who"};
    char separator_ = ',';
    std::string line_end_ = "\n";
    std::uint64_t game_ = 1;
    std::ofstream file_;
};

}  // namespace nimsweep::cli
