// Standard output is for results, and standard error for messages.
#pragma once

#include <string>
#include <string_view>

namespace nimsweep::cli {

// Both throw std::runtime_error if standard output cannot be written.
void print(std::string_view text);
void flush_output();

// Prints the text as lines of at most 80 columns, where its words allow. Later lines are indented.
void print_paragraph(std::string_view text, std::string_view indent = "");

// One line on standard error, after "nimsweep: ".
void say(std::string_view message);

// The text with its control characters spelt out, so that it cannot disturb a terminal or a log.
std::string escaped(std::string_view text);

}  // namespace nimsweep::cli
