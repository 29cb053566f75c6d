#pragma once

#include <string>
#include <vector>

namespace nimsweep {

// The words as one line of valid UTF-8, which bash reads back as the very same words.
std::string shell_line(const std::vector<std::string>& words);

}  // namespace nimsweep
