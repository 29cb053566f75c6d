#include "cli/classroom/record.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <filesystem>
#include <map>
#include <sstream>
#include <system_error>
#include <utility>

#include "cli/options/text.hpp"
#include "nimsweep/error.hpp"
#include "notation/english.hpp"
#include "notation/move.hpp"
#include "notation/strings.hpp"

namespace nimsweep::cli {
namespace {

[[noreturn]] void refuse(std::string_view failure) {
    throw InputError(fmt::format("{}: {}", failure, std::generic_category().message(errno)));
}

// Empty for a new file, and for a pipe or a device.
std::string contents(const std::string& path) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return "";
    const std::ifstream file(path, std::ios::binary);
    if (!file) refuse("cannot read the file");
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

// In lower case, with no quotes. A separator within quotes stays in its field.
std::vector<std::string> fields_of(std::string_view line, char separator) {
    std::vector<std::string> fields(1);
    bool is_quoted = false;
    for (const char letter : line) {
        if (letter == '"') {
            is_quoted = !is_quoted;
        } else if (letter == separator && !is_quoted) {
            fields.emplace_back();
        } else {
            fields.back() += letter;
        }
    }
    for (std::string& field : fields) field = canonical(field);
    return fields;
}

}  // namespace

Record::Record(std::string path, const Ruleset& ruleset)
    : path_(std::move(path)), ruleset_(ruleset) {
    const std::string text = contents(path_);
    const bool is_new = trim(text).empty();
    if (!is_new) follow(text);
    file_.open(path_, std::ios::app | std::ios::binary);
    if (!file_) refuse("cannot write the file");
    if (is_new) {
        write(fmt::format("{}\n", fmt::join(columns_, ",")));
    } else if (!text.ends_with('\n') && !text.ends_with('\r')) {
        write(line_end_);
    }
}

// Takes over the columns, separator and line ends of a record, and numbers this game after its
// last.
void Record::follow(std::string_view text) {
    if (text.find('\0') != std::string_view::npos) {
        throw InputError("moves can be added only to CSV in UTF-8; save it so, or name a new file");
    }
    if (text.find('\r') != std::string_view::npos) {
        line_end_ = text.find('\n') == std::string_view::npos ? "\r" : "\r\n";
    }
    const auto is_header = [this](std::string_view line) {
        return std::ranges::any_of(std::string_view(",;\t"), [&](char separator) {
            separator_ = separator;
            columns_ = fields_of(line, separator);
            return has("player") && has("position");
        });
    };
    while (!is_header(take_line(text))) {
        if (!text.empty()) continue;
        throw InputError(
            "the file is no record of games: it lacks the columns player and position");
    }
    const bool take_tells = move_notation(ruleset_) == MoveNotation::pile_amount && has("take") &&
                            (has("pile") || ruleset_.axes() == 1);
    if (!has("after") && !take_tells) {
        throw InputError("a move of this game needs the column after; add it, or name a new file");
    }
    const auto column =
        static_cast<std::size_t>(std::ranges::find(columns_, "game") - columns_.begin());
    while (has("game") && !text.empty()) {
        std::vector<std::string> fields = fields_of(take_line(text), separator_);
        fields.resize(columns_.size());
        std::uint64_t game = 0;
        std::from_chars(fields[column].data(), fields[column].data() + fields[column].size(), game);
        game_ = std::max(game_, game + 1);
    }
}

bool Record::has(std::string_view column) const {
    return std::ranges::count(columns_, column) > 0;
}

void Record::add(int player, bool is_person, Position before, const Move& move) {
    std::map<std::string, std::string> known{
        {"game", std::to_string(game_)},
        {"player", std::to_string(player)},
        {"position", position_text(before, " ")},
        {"after", position_text(ruleset_.after(before, move), " ")},
        {"who", is_person ? "person" : "computer"}};
    if (move_notation(ruleset_) == MoveNotation::pile_amount) {
        known["pile"] = std::to_string(move.pile + 1);
        known["take"] = std::to_string(move.amount);
    }
    std::string row;
    for (const std::string& column : columns_) row += known[column] + separator_;
    row.pop_back();
    write(row + line_end_);
}

void Record::write(const std::string& text) {
    if (!(file_ << text << std::flush)) {
        throw std::system_error(errno, std::generic_category(), "cannot write " + shown(path_));
    }
}

}  // namespace nimsweep::cli
