// What a sweep still has to do, given all that earlier runs have left for it.
#pragma once

#include <string>
#include <vector>

#include "store/saved_work.hpp"
#include "sweep/passes.hpp"

namespace nimsweep {

struct Backlog {
    // `missing` holds the cells that the result lacks, and `from` the files that the user has
    // named. `saved` is null for a new result. Throws InputError, and changes no file.
    Backlog(const Experiment& experiment, const std::vector<Range>& missing,
            const std::vector<std::string>& from, const SavedWork* saved);

    // Whether there is more to do than to copy.
    bool computes() const;

    Journal journal;  // With head starts only in missing cells.
    Sources sources;
    std::vector<Pass> passes;
    std::vector<Checkpoints::Stage> stages;  // The latest of each unfinished pair that has one.
};

// The saved parts of unfinished pairs, less those that take for granted a cell that is missing.
std::vector<StatePart> useful_parts(const SavedWork& saved, const Grid& grid,
                                    const std::vector<Range>& missing);

}  // namespace nimsweep
