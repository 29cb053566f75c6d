#include "sweep/cell_checkpoints.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

namespace nimsweep {

// As a run ages it saves less often, since a kill then costs it at most a tenth of its work. Where
// saving is slow, it is held to 1% of the time.
double checkpoint_interval(double age, double seconds_to_save) {
    constexpr double kShortest = 0.5;
    constexpr double kLongest = 300;
    return std::max(std::clamp(age / 10, kShortest, kLongest), 100 * seconds_to_save);
}

void CellCheckpoints::save(const std::function<void()>& sync_result) {
    std::optional<Journal> journal = std::exchange(offered_, std::nullopt);
    if (!journal) return;
    const double start = age();
    if (*journal != written_) {
        const auto has_left = [&](const auto& entry) {
            return !journal->head_starts.contains(entry.first);
        };
        if (std::ranges::any_of(written_.head_starts, has_left)) sync_result();
        try {
            saved_.write(*journal);
            written_ = std::move(*journal);
        } catch (const std::system_error& error) {
            trouble_ = error.code().message();
        }
    }
    const double end = age();
    due_ = end + checkpoint_interval(end, end - start);
}

double CellCheckpoints::age() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

}  // namespace nimsweep
