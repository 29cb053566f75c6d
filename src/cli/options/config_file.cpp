#include "cli/options/config_file.hpp"

#include <fmt/format.h>

#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include "nimsweep/error.hpp"
#include "notation/english.hpp"
#include "notation/strings.hpp"

namespace nimsweep::cli {
namespace {

constexpr std::size_t kMaxConfigBytes = std::size_t{1} << 20;
constexpr std::size_t kNone = std::string_view::npos;

// UTF-16 shows in a byte-order mark or, as a file starts with ASCII, in a zero byte.
std::string as_utf8(std::string_view bytes) {
    if (bytes.size() < 2 || bytes.size() % 2 != 0) return std::string(bytes);
    const bool little_endian = bytes.starts_with("\xFF\xFE") || bytes[1] == '\0';
    const bool big_endian = bytes.starts_with("\xFE\xFF") || bytes[0] == '\0';
    if (!little_endian && !big_endian) return std::string(bytes);
    const std::size_t low = little_endian ? 0 : 1;
    std::u16string units;
    for (std::size_t i = 0; i < bytes.size(); i += 2) {
        units += static_cast<char16_t>((bytes[i + low] & 0xFF) | (bytes[i + 1 - low] & 0xFF) << 8);
    }
    return boost::locale::conv::utf_to_utf<char>(units);
}

// Removes the first line from the text, and returns it. Lines end in LF, CRLF or CR.
std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    return line;
}

bool is_blank_or_comment(std::string_view text) {
    text = trim(text);
    return text.empty() || text.front() == '#' || text.front() == ';';
}

bool is_section_header(std::string_view line) {
    const std::size_t end = line.find(']');
    return line.starts_with('[') && end != kNone && is_blank_or_comment(line.substr(end + 1));
}

// Refuses a comment that may have been meant as the rest of the value before it.
void check_comment(const std::string& key, std::string_view before, std::string_view comment) {
    const std::string_view value = trim(before);
    const std::string_view remark = comment.substr(1);
    const bool attached = !value.empty() && before.ends_with(value);
    if (key == "output") {
        const bool inside_word = attached && !remark.empty() && remark == trim(remark);
        if (inside_word || (remark.ends_with(".h5") && !value.ends_with(".h5"))) {
            throw InputError(
                fmt::format("{0} may start a comment or belong to the name; put the name in quotes",
                            comment.front()));
        }
    } else if (comment.front() == ';' && (attached || key == "moves")) {
        const std::string_view rest = trim(remark.substr(0, remark.find('#')));
        if (!rest.empty() && rest.find_first_not_of("0123456789,.:;%{}\"' ") == kNone) {
            throw InputError(
                "; starts a comment, so the numbers after it would be lost; separate a list with "
                "commas, give each pile a line of its own, or start the comment with #");
        }
    }
}

// `text` is what follows the key's equals sign.
std::string_view read_value(const std::string& key, std::string_view text) {
    using Quotes = std::pair<std::string_view, std::string_view>;
    constexpr std::array<Quotes, 4> kQuotes{
        {{"\"", "\""}, {"'", "'"}, {"\u201C", "\u201D"}, {"\u2018", "\u2019"}}};
    for (const auto& [open, close] : kQuotes) {
        if (!text.starts_with(open)) continue;
        const std::size_t end = text.find(close, open.size());
        if (end == kNone) throw InputError("the closing quote is missing");
        const std::string_view rest = trim(text.substr(end + close.size()));
        if (!is_blank_or_comment(rest)) {
            throw InputError("text follows the closing quote; a line holds one value");
        }
        if (key == "moves" && !rest.empty()) check_comment(key, "", rest);
        return text.substr(open.size(), end - open.size());
    }
    const std::size_t mark = text.find_first_of("#;");
    if (mark != kNone) check_comment(key, text.substr(0, mark), text.substr(mark));
    return trim(text.substr(0, mark));
}

Setting read_setting(std::string_view line, const std::string& place) {
    const std::size_t end = line.find_first_of("=:#;");
    std::string_view key = trim(line.substr(0, end));
    if (key.starts_with("--")) key.remove_prefix(2);
    const bool has_value = end != kNone && (line[end] == '=' || line[end] == ':');
    const std::size_t last_blank = key.find_last_of(" \t");
    const bool lacks_sign =
        last_blank != kNone && key.find_first_of("0123456789", last_blank) != kNone;
    if (key.empty() || key.starts_with('[') || lacks_sign) {
        throw InputError("a line is written name = value, and a comment starts with #");
    }
    Setting setting{canonical(key), std::nullopt, place};
    if (has_value) setting.value = read_value(setting.key, trim(line.substr(end + 1)));
    return setting;
}

}  // namespace

std::string read_config_file(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    std::string bytes(kMaxConfigBytes + 1, '\0');
    if (file) file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    if (!file.is_open() || file.bad()) {
        throw InputError("cannot read the file: " + std::generic_category().message(errno));
    }
    bytes.resize(static_cast<std::size_t>(file.gcount()));
    if (bytes.size() > kMaxConfigBytes) throw InputError("a config file holds at most 1 MiB");
    return bytes;
}

std::vector<Setting> parse_config(const std::string& path, std::string_view bytes) {
    const std::string text = as_utf8(bytes);
    if (text.find('\0') != kNone || text.starts_with("{\\rtf")) {
        throw InputError(fmt::format(
            "--config {}: the file is not plain text; a config file has lines such as n = 1:300",
            shown(path)));
    }
    std::vector<Setting> settings;
    std::string_view rest = text;
    for (int number = 1; !rest.empty(); ++number) {
        const std::string_view line = trim(take_line(rest));
        if (is_blank_or_comment(line) || is_section_header(line)) continue;
        const std::string place = fmt::format("{}, line {}", path, number);
        try {
            settings.push_back(read_setting(line, place));
        } catch (const InputError& error) {
            throw InputError(fmt::format("{} ({}): {}", shown(line), place, error.what()));
        }
    }
    return settings;
}

}  // namespace nimsweep::cli
