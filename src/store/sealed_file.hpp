// Files that are believed only if they are whole, and were written for the same purpose.
//
// Each block of a file is followed by a checksum of it, its place, the file's name and size, and a
// key. So any part can be read and checked alone, and a name can be trusted to carry facts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "study/experiment.hpp"

namespace nimsweep {

// A key that differs between any two experiments, and between releases.
std::uint64_t seal_key(const Experiment& experiment);

// The file appears whole, by a rename. Throws std::system_error.
void write_sealed(const std::filesystem::path& path, std::uint64_t key,
                  std::span<const std::byte> bytes);

// Fills `bytes` with the content from `offset` on. False if that is missing or unsound.
bool read_sealed(const std::filesystem::path& path, std::uint64_t key, std::uint64_t offset,
                 std::span<std::byte> bytes);

// The whole content of a small file, if it is sound.
std::optional<std::string> read_sealed(const std::filesystem::path& path, std::uint64_t key);

// Whether a file has `size` bytes of content, all sound.
bool is_sound(const std::filesystem::path& path, std::uint64_t key, std::uint64_t size);

}  // namespace nimsweep
