#include "notation/graph_csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "nimsweep/error.hpp"
#include "notation/choice.hpp"
#include "notation/english.hpp"
#include "notation/number.hpp"
#include "notation/strings.hpp"
#include "study/bounds.hpp"

namespace nimsweep {
namespace {

using Cells = std::vector<std::string_view>;

// The rows of a text, whose lines end in LF, CRLF or CR.
class Rows {
public:
    explicit Rows(std::string_view text) : text_(text) {}

    bool at_end() const { return at_ >= text_.size(); }
    std::size_t line() const { return line_; }  // On which the next row begins.

    // Removes a line, whatever its quotes.
    std::string_view take_line() {
        const std::size_t begin = at_;
        at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
        const std::string_view taken = text_.substr(begin, at_ - begin);
        end_line();
        return taken;
    }

    // False if a quote is never closed. The cells keep their blanks and quotes.
    bool take_row(char separator, Cells& cells) {
        cells.clear();
        for (std::size_t begin = at_;; ++at_) {
            const char letter = at_end() ? '\n' : text_[at_];
            if (letter == '"' && trim(text_.substr(begin, at_ - begin)).empty()) {
                if (!skip_to_closing_quote()) return false;
            } else if (letter == separator || letter == '\n' || letter == '\r') {
                cells.push_back(text_.substr(begin, at_ - begin));
                begin = at_ + 1;
                if (letter != separator) break;
            }
        }
        end_line();
        return true;
    }

private:
    void end_line() {
        if (!at_end()) at_ += text_.substr(at_).starts_with("\r\n") ? 2U : 1U;
        ++line_;
    }

    bool skip_to_closing_quote() {
        for (++at_; !at_end(); ++at_) {
            if (text_[at_] == '\n') ++line_;
            if (text_[at_] != '"') continue;
            if (!text_.substr(at_).starts_with("\"\"")) return true;
            ++at_;
        }
        return false;
    }

    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t line_ = 1;
};

std::string_view content(std::string_view cell) {
    cell = trim(cell);
    const bool quoted = cell.size() > 1 && cell.starts_with('"') && cell.ends_with('"');
    return quoted ? trim(cell.substr(1, cell.size() - 2)) : cell;
}

bool is_blank(std::string_view cell) {
    return content(cell).empty();
}

struct Header {
    char separator;
    std::size_t columns;  // Up to the last that has a name.
    std::size_t from;
    std::size_t to;
    std::optional<std::size_t> amount;
};

std::optional<Header> read_header(std::string_view line, char separator) {
    Cells cells;
    if (!Rows(line).take_row(separator, cells)) return std::nullopt;
    std::vector<std::string> names;
    for (const std::string_view cell : cells) names.push_back(canonical(content(cell)));
    while (!names.empty() && names.back().empty()) names.pop_back();
    const auto column = [&](std::string_view name) -> std::optional<std::size_t> {
        const auto found = std::ranges::find(names, name);
        if (found == names.end()) return std::nullopt;
        return static_cast<std::size_t>(found - names.begin());
    };
    if (!column("from") || !column("to")) return std::nullopt;

    const std::array<std::string, 1> amount{"amount"};
    for (const std::string& name : names) {
        if ((name == "from" || name == "to" || name == "amount") &&
            std::ranges::count(names, name) > 1) {
            throw InputError(fmt::format("two columns are named {}", name));
        }
        const bool resembles = name.starts_with("amount") || !nearest(name, amount).empty();
        if (resembles && !column("amount")) {
            throw InputError(fmt::format(
                "the column {} would be passed over; name it amount, or something unlike that",
                shown(name)));
        }
    }
    return Header{separator, names.size(), *column("from"), *column("to"), column("amount")};
}

// Passes over a title and notes, but not over a row of numbers, which would be a move.
std::optional<Header> find_header(std::string_view line) {
    for (const char separator : {',', ';', '\t', '|'}) {
        if (const auto header = read_header(line, separator)) return header;
        const Cells cells = split(line, separator);
        if (std::ranges::count_if(cells, is_digits, content) > 1 && is_digits(content(cells[0]))) {
            throw InputError("the moves need a header above them: from,to or from,to,amount");
        }
    }
    return std::nullopt;
}

int read_number(const Cells& cells, std::size_t column, std::string_view name, int most) {
    const std::string_view cell = column < cells.size() ? cells[column] : "";
    int plain = 0;
    const auto [end, error] = std::from_chars(cell.begin(), cell.end(), plain);
    if (error == std::errc{} && end == cell.end() && plain >= 0 && plain <= most) return plain;
    if (is_blank(cell)) throw InputError(fmt::format("the column {} is empty", name));
    try {
        return static_cast<int>(parse_count(content(cell), 0, static_cast<std::uint64_t>(most)));
    } catch (const InputError& reason) {
        throw InputError(fmt::format("{} is {}: {}", name, shown(content(cell)), reason.what()));
    }
}

// A spreadsheet's errors, such as #REF!, also begin with the sign, but have the other end beside
// them.
bool is_remark(const Header& header, const Cells& cells) {
    if (!cells[0].starts_with('#')) return false;
    const std::size_t last = std::max(header.from, header.to);
    return cells[0].starts_with("# ") || last >= cells.size() || is_blank(cells[last]);
}

Edge read_edge(const Header& header, const Cells& cells) {
    for (std::size_t column = header.columns; column < cells.size(); ++column) {
        if (is_blank(cells[column])) continue;
        throw InputError(
            fmt::format("the row has more cells than the header's {}", header.columns));
    }
    Edge edge{read_number(cells, header.from, "from", kMaxSweepSize),
              read_number(cells, header.to, "to", kMaxSweepSize)};
    if (header.amount && *header.amount < cells.size() && !is_blank(cells[*header.amount])) {
        edge.amount = read_number(cells, *header.amount, "amount", kMaxEdgeAmount);
    }
    return edge;
}

}  // namespace

std::vector<Edge> parse_graph_csv(std::string_view text) {
    if (text.find('\0') != std::string_view::npos) {
        throw InputError("the file is not plain text; save it as CSV");
    }
    std::vector<Edge> edges;
    std::optional<Header> header;
    Rows rows(text);
    std::size_t line = 0;
    try {
        for (Cells cells; !rows.at_end();) {
            line = rows.line();
            if (!header) {
                header = find_header(rows.take_line());
            } else if (!rows.take_row(header->separator, cells)) {
                throw InputError("a quote is never closed");
            } else if (!is_remark(*header, cells) && !std::ranges::all_of(cells, is_blank)) {
                edges.push_back(read_edge(*header, cells));
            }
        }
    } catch (const InputError& error) {
        throw InputError(fmt::format("line {}: {}", line, error.what()));
    }
    if (!header) {
        throw InputError(
            "no line names the columns from and to, with a comma, semicolon or tab between them");
    }
    if (edges.empty()) throw InputError("no move follows the header");
    return edges;
}

}  // namespace nimsweep
