// Where the values of a run end up.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "store/result_file.hpp"
#include "store/side_files.hpp"
#include "sweep/job.hpp"
#include "sweep/world.hpp"

namespace nimsweep {

class Destination {
public:
    virtual ~Destination() = default;

    // On rank 0: the runs of items still to compute.
    virtual const std::vector<Range>& todo() const = 0;

    // Whether this rank stores its own values. If not, it sends them to rank 0.
    virtual bool is_local() const = 0;

    virtual void store(std::uint64_t first_cell, std::span<const double> values) = 0;

    // Called often, for upkeep.
    virtual void tend() {}
};

// Rank 0's memory, for results that are printed. Missing values are NaN.
class MemoryDestination : public Destination {
public:
    MemoryDestination(const World& world, const Job& job);

    const std::vector<double>& values() const { return values_; }

    const std::vector<Range>& todo() const override { return todo_; }
    bool is_local() const override { return !values_.empty(); }
    void store(std::uint64_t first_cell, std::span<const double> values) override;

private:
    std::vector<Range> todo_;
    std::vector<double> values_;
};

struct FileRequest {
    std::string path;
    bool overwrite = false;
    std::string command;  // Recorded in a new file.
};

// A result file that all ranks write. Its messages name the file.
class FileDestination : public Destination {
public:
    // Creates the file or checks the one that is there, and opens it. Collective.
    FileDestination(const World& world, const Experiment& experiment, const Job& job,
                    FileRequest request);

    // Whether there was nothing left to compute. Such a file is left untouched.
    bool was_finished() const { return !writer_; }

    // On rank 0: false where the file system cannot keep a second run out.
    bool is_locked() const { return lock_ && lock_->is_enforced(); }

    const std::vector<Range>& todo() const override { return todo_; }
    bool is_local() const override { return true; }
    void store(std::uint64_t first_cell, std::span<const double> values) override;
    void tend() override;

    // Both are collective. After sync() every cell is on the disk. Closing may hang if the file has
    // stopped taking writes from some ranks only.
    void sync();
    void close();

private:
    void prepare(const Experiment& experiment, const Job& job);
    void naming_file(const std::function<void()>& step) const;

    const World& world_;
    FileRequest request_;
    std::filesystem::path path_;  // With links followed, so that all names for it share one lock.
    std::optional<WriterLock> lock_;
    std::optional<ResultWriter> writer_;
    std::vector<Range> todo_;
    std::optional<std::chrono::steady_clock::time_point> sync_due_;
};

}  // namespace nimsweep
