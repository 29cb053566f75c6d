#include "store/side_files.hpp"

#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <chrono>
#include <string>
#include <thread>

#include "nimsweep/error.hpp"

namespace nimsweep {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

// Ranks outlive a killed mpirun by about a second, and the next run should not trip over them.
constexpr auto kPatience = 2s;

fs::path side_path(const fs::path& result, std::string_view role) {
    constexpr std::size_t kRoom = 200;  // Of the 255 bytes that a name may have.
    std::string name = result.filename().string();
    if (name.size() > kRoom) name = fmt::format("{:x}", std::hash<std::string>{}(name));
    return result.parent_path() / fmt::format(".{}.nimsweep-{}", name, role);
}

}  // namespace

fs::path draft_path(const fs::path& result) {
    return side_path(result, "new");
}

WriterLock::WriterLock(const fs::path& result) : path_(side_path(result, "lock")) {
    const auto deadline = std::chrono::steady_clock::now() + kPatience;
    while (!try_to_take()) {
        if (std::chrono::steady_clock::now() > deadline) {
            throw InputError("the file is in use by another run; wait for that run, or stop it");
        }
        std::this_thread::sleep_for(20ms);
    }
}

WriterLock::~WriterLock() {
    ::unlink(path_.c_str());
}

bool WriterLock::try_to_take() {
    try {
        file_ = Descriptor(path_, O_RDWR | O_CREAT);
    } catch (const std::system_error& error) {
        throw InputError("cannot write in its folder: " + error.code().message());
    }
    if (::flock(file_.number(), LOCK_EX | LOCK_NB) != 0) {
        if (errno == EWOULDBLOCK || errno == EINTR) return false;
        enforced_ = false;
        return true;
    }
    // The last holder may have removed the file between our opening and our locking it.
    struct stat held {};
    struct stat named {};
    return ::fstat(file_.number(), &held) == 0 && ::stat(path_.c_str(), &named) == 0 &&
           held.st_ino == named.st_ino;
}

}  // namespace nimsweep
