#pragma once

#include <unistd.h>

#include <filesystem>
#include <iterator>
#include <string>

namespace nimsweep {

// An empty folder that lasts as long as this object. A process has one at a time.
class ScratchFolder {
public:
    ScratchFolder() { std::filesystem::create_directory(path_); }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() { std::filesystem::remove_all(path_); }

    std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
    long files() const { return std::distance(std::filesystem::directory_iterator(path_), {}); }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / ("nimsweep-test-" + std::to_string(::getpid()));
};

}  // namespace nimsweep
