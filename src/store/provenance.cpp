#include "store/provenance.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <cctype>
#include <string_view>

namespace nimsweep {
namespace {

bool is_plain(unsigned char byte) {
    return (byte < 0x80 && std::isalnum(byte) != 0) ||
           std::string_view("_-+=.,:/%@").find(static_cast<char>(byte)) != std::string_view::npos;
}

bool is_control(unsigned char byte) {
    return byte < 0x20 || byte == 0x7F;
}

// A path may hold any bytes, but Python cannot read an attribute that is not UTF-8.
bool is_utf8(const std::string& word) {
    return boost::locale::conv::utf_to_utf<char>(word) == word;  // It drops what is not.
}

std::string shell_word(const std::string& word) {
    if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
    const bool in_codes = std::ranges::any_of(word, is_control) || !is_utf8(word);
    std::string text = in_codes ? "$'" : "'";
    for (const char each : word) {
        const auto byte = static_cast<unsigned char>(each);
        if (in_codes && !is_plain(byte)) {
            text += fmt::format("\\x{:02x}", byte);
        } else if (each == '\'') {
            text += "'\\''";
        } else {
            text += each;
        }
    }
    return text + "'";
}

}  // namespace

std::string shell_line(const std::vector<std::string>& words) {
    std::vector<std::string> all(words.size());
    std::ranges::transform(words, all.begin(), shell_word);
    return fmt::format("{}", fmt::join(all, " "));
}

}  // namespace nimsweep
