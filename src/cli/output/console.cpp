#include "cli/output/console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace nimsweep::cli {
namespace {

[[noreturn]] void fail() {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

bool splits_equation(std::string_view text, std::size_t space) {
    return text.substr(0, space).ends_with('=') || text.substr(space + 1).starts_with('=');
}

}  // namespace

void print(std::string_view text) {
    if (!text.empty() && std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail();
}

void flush_output() {
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) fail();
}

void print_paragraph(std::string_view text, std::string_view indent) {
    constexpr std::size_t kColumns = 80;
    for (std::string_view margin; !text.empty(); margin = indent) {
        const std::size_t room = kColumns - margin.size();
        std::size_t end = text.size() <= room ? text.size() : text.rfind(' ', room);
        while (end < text.size() && end > 0 && splits_equation(text, end)) {
            end = text.rfind(' ', end - 1);
        }
        if (end == std::string_view::npos) end = std::min(text.find(' '), text.size());
        print(fmt::format("{}{}\n", margin, text.substr(0, end)));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
}

void say(std::string_view message) {
    // Where both streams go to one log, they keep their order. A failure shows in flush_output().
    static_cast<void>(std::fflush(stdout));
    const std::string line = "nimsweep: " + escaped(message) + "\n";
    static_cast<void>(std::fputs(line.c_str(), stderr));  // There is nowhere left to complain.
}

std::string escaped(std::string_view text) {
    std::string result;
    for (const char letter : text) {
        if (std::iscntrl(static_cast<unsigned char>(letter)) == 0) {
            result += letter;
        } else {
            const std::string quoted = fmt::format("{:?}", letter);
            result.append(quoted, 1, quoted.size() - 2);
        }
    }
    return result;
}

}  // namespace nimsweep::cli
