#include "cli/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace nimsweep::cli {
namespace {

// The least number of insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above = row;
    for (std::size_t i = 1; i <= from.size(); ++i) {
        const std::vector<std::size_t> two_above = above;
        above = row;
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const std::size_t replaced = above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, replaced});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                row[j] = std::min(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
    constexpr std::array<std::string_view, 7> kBlanks{
        " ", "\t", "\r", "\n", "\xC2\xA0", "\xE2\x80\x8B", "\xEF\xBB\xBF"};
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view blank : kBlanks) {
            if (text.starts_with(blank)) text.remove_prefix(blank.size());
            if (text.ends_with(blank)) text.remove_suffix(blank.size());
        }
    }
    return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (;;) {
        const std::size_t end = text.find(separator);
        pieces.push_back(trim(text.substr(0, end)));
        if (end == std::string_view::npos) return pieces;
        text.remove_prefix(end + 1);
    }
}

bool is_digits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string canonical(std::string_view name) {
    std::string result(trim(name));
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
        if (letter == '_' || letter == ' ') letter = '-';
    }
    return result;
}

std::string shown(std::string_view text) {
    constexpr std::size_t kLongest = 200;
    std::size_t end = std::min(text.size(), kLongest);
    while (end > 0 && end < text.size() && (text[end] & 0xC0) == 0x80) --end;  // Within UTF-8.
    const std::string result = std::string(text.substr(0, end)) + (end < text.size() ? "..." : "");
    return text.empty() || result.find(' ') != std::string::npos ? '"' + result + '"' : result;
}

std::string nearest(std::string_view word, std::span<const std::string> names) {
    const std::string typed = canonical(word.substr(0, 64));
    std::string best;
    std::size_t least = typed.size() < 5 ? 4 : 6;  // In halves of an edit.
    for (const std::string& name : names) {
        const std::size_t edits = edit_distance(typed, name);
        const bool abbreviates = !typed.empty() && edits > 0 && name.starts_with(typed);
        if (edits >= std::max(typed.size(), name.size())) continue;  // Nothing in common.
        const std::size_t distance = abbreviates ? 1 : 2 * edits;
        if (distance < least) best = name;
        least = std::min(least, distance);
    }
    return best;
}

std::string listed(std::span<const std::string> items, std::string_view last) {
    std::string text;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (i > 0) text += i + 1 < items.size() ? ", " : fmt::format(" {} ", last);
        text += items[i];
    }
    return text;
}

}  // namespace nimsweep::cli
