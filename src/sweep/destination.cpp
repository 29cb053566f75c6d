#include "sweep/destination.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "nimsweep/error.hpp"
#include "notation/english.hpp"

namespace nimsweep {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

// A killed process loses nothing that it has written. This bounds what a lost machine does.
constexpr auto kSyncInterval = 5s;

fs::path resolve(const std::string& name) {
    std::error_code error;
    fs::path path = fs::weakly_canonical(fs::absolute(name), error);
    if (error) throw InputError(error.message());
    if (!fs::is_directory(path.parent_path())) {
        throw InputError(fmt::format("the folder {} does not exist; create it first",
                                     fs::path(name).parent_path().string()));
    }
    if (fs::exists(path) && !fs::is_regular_file(path)) {
        throw InputError("this is not a regular file; give the name of a file to write");
    }
    return path;
}

void check_disk(const fs::path& path, const Grid& grid) {
    std::error_code unknown;
    const auto available = static_cast<double>(fs::space(path.parent_path(), unknown).available);
    if (unknown || file_bytes(grid) <= available) return;
    throw InputError(fmt::format(
        "the file needs {} for {}, but the disk has {} of free space; thin --n, --p1 or --p2 with "
        "a step, as in 10:100:10, or write elsewhere",
        bytes_text(file_bytes(grid)), counted(grid.cells(), "cell"), bytes_text(available)));
}

std::vector<Range> resume(const fs::path& path, const Experiment& experiment, const Job& job) {
    try {
        const ResultReader reader(path);
        check_same_experiment(reader.header(), experiment);
        return reader.unfinished(job.shape().values_per_item);
    } catch (const InputError& error) {
        throw InputError(
            fmt::format("{}; choose another name, or replace it with --overwrite", error.what()));
    }
}

}  // namespace

MemoryDestination::MemoryDestination(const World& world, const Job& job)
    : todo_{{0, job.shape().items}} {
    if (!world.is_first()) return;
    values_.assign(job.shape().items * job.shape().values_per_item,
                   std::numeric_limits<double>::quiet_NaN());
}

void MemoryDestination::store(std::uint64_t first_cell, std::span<const double> values) {
    std::ranges::copy(values, &values_[first_cell]);
}

FileDestination::FileDestination(const World& world, const Experiment& experiment, const Job& job,
                                 FileRequest request)
    : world_(world), request_(std::move(request)) {
    world.together([&] {
        if (world.is_first()) naming_file([&] { prepare(experiment, job); });
    });
    if (world.largest(todo_.empty() ? 0 : 1) == 0) return;
    path_ = world.broadcast(path_);
    // The collective open could hang if it failed on only some ranks, so each tries alone first.
    world.together([&] {
        naming_file([&] {
            try {
                writer_.emplace(path_);
            } catch (const std::system_error& error) {
                throw InputError(fmt::format("cannot write the file: {}{}", error.code().message(),
                                             world.is_first() ? "" : "; all nodes must share it"));
            }
        });
    });
    world.together([&] { naming_file([&] { writer_->open(world.all()); }); });
}

void FileDestination::prepare(const Experiment& experiment, const Job& job) {
    path_ = resolve(request_.path);
    lock_.emplace(path_);
    fs::remove(draft_path(path_));  // A killed run may have left one, as large as the file.
    if (fs::exists(path_) && !request_.overwrite) {
        todo_ = resume(path_, experiment, job);
        return;
    }
    check_disk(path_, experiment.grid);
    create_result_file(path_, experiment, request_.command);
    todo_ = {{0, job.shape().items}};
}

void FileDestination::store(std::uint64_t first_cell, std::span<const double> values) {
    naming_file([&] { writer_->write(first_cell, values); });
    if (!sync_due_) sync_due_ = std::chrono::steady_clock::now() + kSyncInterval;
}

void FileDestination::tend() {
    if (!sync_due_ || std::chrono::steady_clock::now() < *sync_due_) return;
    sync_due_.reset();
    naming_file([&] { writer_->sync(); });
}

void FileDestination::sync() {
    world_.together([&] { naming_file([&] { writer_->sync(); }); });
}

void FileDestination::close() {
    world_.together([&] { naming_file([&] { writer_->close(); }); });
}

void FileDestination::naming_file(const std::function<void()>& step) const {
    try {
        step();
    } catch (const InputError& error) {
        throw InputError(fmt::format("--output {}: {}", request_.path, error.what()));
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format("writing {} failed: {}", request_.path, error.what()));
    }
}

}  // namespace nimsweep
