#include "cli/output.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace nimsweep::cli {
namespace {

[[noreturn]] void fail() {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

}  // namespace

void print(std::string_view text) {
    if (!text.empty() && std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail();
}

void flush_output() {
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) fail();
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
        const auto code = static_cast<unsigned char>(letter);
        switch (letter) {
            case '\n': result += "\\n"; break;
            case '\r': result += "\\r"; break;
            case '\t': result += "\\t"; break;
            default:
                result += code < ' ' || code == 0x7F ? fmt::format("\\x{:02x}", code)
                                                     : std::string(1, letter);
        }
    }
    return result;
}

}  // namespace nimsweep::cli
