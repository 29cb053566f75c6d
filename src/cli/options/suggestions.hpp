// Command lines that went wrong on the way from the user to us, and what was probably meant.
#pragma once

#include <boost/program_options/option.hpp>
#include <span>
#include <string>
#include <string_view>

#include "cli/options/options.hpp"

namespace nimsweep::cli {

using Token = boost::program_options::option;

inline bool is_bare_word(const Token& token) {
    return token.position_key != -1;
}

// What to try in place of a name that the command does not know.
std::string advice(const Syntax& syntax, std::string_view name, std::string_view dashes);

// The length of a word's leading dashes, which a word processor may have made long ones.
std::size_t dash_length(std::string_view word);

[[noreturn]] void refuse_unknown(const Syntax& syntax, std::string_view word);

// Refuses the word at `stray`, which no option takes. Most often it is the rest of a list.
[[noreturn]] void refuse_stray(const Syntax& syntax, std::span<const Token> tokens,
                               std::size_t stray);

// The shell turns --moves={1,2,3} into three options, which would pass for three piles.
void refuse_expanded_moves(const Arguments& arguments);

}  // namespace nimsweep::cli
