// Expected values, read from the plain CSV files under tests/.
#pragma once

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "games/ruleset.hpp"
#include "nimsweep/grid.hpp"
#include "study/description.hpp"

namespace nimsweep::test {

inline std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
    return parts;
}

inline std::vector<int> integers(const std::string& text) {
    std::vector<int> numbers;
    for (const std::string& part : split(text, ' ')) numbers.push_back(std::stoi(part));
    return numbers;
}

struct Row {
    std::string line;
    std::map<std::string, std::string> fields;

    const std::string& text(const std::string& column) const { return fields.at(column); }
    double real(const std::string& column) const { return std::stod(text(column)); }
    std::uint64_t whole(const std::string& column) const { return std::stoull(text(column)); }

    // From `moves` or `game`, and those of `misere`, `best`, `lost`, `mistake` and `exploit` that
    // the file has.
    Match match() const {
        std::map<std::string, std::string> texts{
            {"best", "largest"}, {"lost", "smallest"}, {"mistake", "smallest"}};
        for (const auto& [key, value] : fields) {
            if (!value.empty() && value != "false") texts[key] = value;
        }
        if (texts.contains("game") && texts["game"].find(' ') != std::string::npos) {
            texts["moves"] = texts.extract("game").mapped();
        }
        if (texts.contains("n")) texts["piles"] = std::to_string(split(texts["n"], ';').size());
        return match_from([&](const char* key) {
            return texts.contains(key) ? std::optional(texts.at(key)) : std::nullopt;
        });
    }

    // The grid of one cell that `p1`, `p2` and `n` name.
    Grid cell() const {
        std::vector<std::vector<int>> sizes;
        for (const std::string& part : split(text("n"), ';')) {
            for (const int size : integers(part)) sizes.push_back({size});
        }
        return {{real("p1")}, {real("p2")}, sizes};
    }
};

// `path` is relative to tests/. Lines that start with # are comments. Throws if there are no rows,
// so that a loop over them cannot pass idly.
inline std::vector<Row> read_table(const std::string& path) {
    std::ifstream file(NIMSWEEP_TESTS_DIR "/" + path);
    std::vector<std::string> columns;
    std::vector<Row> rows;
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with('#')) continue;
        const std::vector<std::string> fields = split(line, ',');
        if (columns.empty()) {
            columns = fields;
            continue;
        }
        rows.push_back({line, {}});
        for (std::size_t i = 0; i < fields.size(); ++i) {
            rows.back().fields[columns.at(i)] = fields[i];
        }
    }
    if (rows.empty()) throw std::runtime_error("no rows in tests/" + path);
    return rows;
}

}  // namespace nimsweep::test
