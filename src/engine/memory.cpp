#include "engine/memory.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>

namespace nimsweep {
namespace {

namespace fs = std::filesystem;

constexpr double kUnlimited = std::numeric_limits<double>::infinity();

double free_memory() {
    std::ifstream figures("/proc/meminfo");
    for (std::string word; figures >> word;) {
        double kibibytes = 0;
        if (word == "MemAvailable:" && figures >> kibibytes) return kibibytes * 1024;
    }
    return kUnlimited;
}

// The least limit of a control group and those above it.
double least_limit(const fs::path& mount, fs::path group, const char* file) {
    double least = kUnlimited;
    for (;; group = group.parent_path()) {
        std::ifstream setting(mount / group / file);
        if (double limit = 0; setting >> limit) least = std::min(least, limit);
        if (group.empty()) return least;
    }
}

}  // namespace

double available_memory() {
    double bytes = free_memory();
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {  // As in "4:memory:/slurm/job_7".
        const std::size_t colon = line.find(":/");
        if (colon == std::string::npos) continue;
        const fs::path group = fs::path(line.substr(colon + 1)).relative_path();
        if (line.starts_with("0::")) {
            bytes = std::min(bytes, least_limit("/sys/fs/cgroup", group, "memory.max"));
        } else if (line.find(":memory:") != std::string::npos) {
            bytes = std::min(bytes,
                             least_limit("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes"));
        }
    }
    return bytes;
}

}  // namespace nimsweep
