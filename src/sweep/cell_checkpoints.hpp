// Keeps the journal beside a result up to date: the games played in its unfinished cells.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "store/saved_work.hpp"

namespace nimsweep {

// The seconds from one checkpoint to the next, in a run of this age, if one takes so long to save.
double checkpoint_interval(double age, double seconds_to_save);

class CellCheckpoints {
public:
    explicit CellCheckpoints(const SavedWork& saved) : saved_(saved) {}

    // Whether it is time for an offer.
    bool is_due() const { return age() >= due_; }
    void offer(Journal journal) { offered_ = std::move(journal); }

    // Writes what was offered, if it is new. A cell that leaves the journal must be on the disk by
    // then, so `sync_result` comes first. A failure to write costs only the checkpoint.
    void save(const std::function<void()>& sync_result);

    // Why a save failed, if one did.
    const std::string& trouble() const { return trouble_; }

private:
    double age() const;

    const SavedWork& saved_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    double due_ = 0;
    std::optional<Journal> offered_;
    Journal written_ = saved_.read_journal();
    std::string trouble_;
};

}  // namespace nimsweep
