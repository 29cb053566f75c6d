// Small operations on the text that users type.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace nimsweep::cli {

// Also drops the invisible characters that editors leave: no-break spaces and byte-order marks.
std::string_view trim(std::string_view text);

// The trimmed pieces between separators. There is always one, though it may be empty.
std::vector<std::string_view> split(std::string_view text, char separator);

bool is_digits(std::string_view text);  // One or more.

// A name as we spell it: in lower case, with hyphens for underscores and spaces.
std::string canonical(std::string_view name);

// The text as a message quotes it: cut short if it is long, and in quotes if it is empty or spaced.
std::string shown(std::string_view text);

// The name that `word` most likely abbreviates or misspells. Empty if none is close.
std::string nearest(std::string_view word, std::span<const std::string> names);

// "a, b or c", where `last` is "or".
std::string listed(std::span<const std::string> items, std::string_view last);

}  // namespace nimsweep::cli
