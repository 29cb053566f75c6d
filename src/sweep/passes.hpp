// Divides the cells that a run lacks among its sources, so that no game is played twice.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "store/head_start.hpp"
#include "sweep/job.hpp"
#include "sweep/source.hpp"

namespace nimsweep {

// Cells that all start from the same source, or from nothing.
struct Pass {
    const Source* source = nullptr;
    std::vector<Range> cells;

    bool only_copies() const { return source != nullptr && source->is_final(); }
};

class Sources {
public:
    // Throws InputError if a file that the user has named cannot serve. One that is only remembered
    // from an earlier run is then passed over. The experiment must outlive this.
    Sources(const std::vector<std::string>& named, const std::vector<std::string>& remembered,
            const Experiment& experiment);

    std::vector<std::string> absolute_paths() const;

    // Each file that was passed over, with the reason.
    const std::vector<std::string>& lost() const { return lost_; }

    // A pass for each source, those with the most games first, and then one for what is left.
    // Any may have no cells.
    std::vector<Pass> divide(std::vector<Range> missing) const;

private:
    std::vector<std::unique_ptr<Source>> sources_;
    std::vector<std::string> lost_;
};

// The experiment and the source must outlive the job.
std::unique_ptr<Job> make_job(const Experiment& experiment, const Pass& pass);

// A journal counts a cell's blocks from the first, and a job from the first that it plays.
HeadStarts head_starts_for(const Job& job, const Pass& pass, const HeadStarts& in_journal);
HeadStarts as_in_journal(const Pass& pass, HeadStarts of_job);

}  // namespace nimsweep
