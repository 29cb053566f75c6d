#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

namespace nimsweep {

// An open file or folder. Failures throw std::system_error.
class Descriptor {
public:
    Descriptor() = default;
    Descriptor(const std::filesystem::path& path, int flags)
        : number_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {
        if (number_ < 0) throw std::system_error(errno, std::generic_category());
    }
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() {
        if (number_ >= 0) ::close(number_);
    }

    int number() const { return number_; }

    // Waits until this machine's writes are on the disk, where the file system can tell.
    void sync() const {
        if (::fsync(number_) != 0 && errno != EINVAL && errno != ENOTSUP) {
            throw std::system_error(errno, std::generic_category());
        }
    }

private:
    int number_ = -1;
};

}  // namespace nimsweep
