#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/output/table.hpp"
#include "study/experiment.hpp"
#include "sweep/file_request.hpp"

namespace nimsweep::cli {

// What the user has asked of `simulate`, `exact` or `resume`.
struct SweepRequest {
    Experiment experiment;
    std::optional<FileRequest> file;  // Without one, the results are printed.
    std::vector<std::string> from;
    Format format;
    bool dry_run;
};

}  // namespace nimsweep::cli
