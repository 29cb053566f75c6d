#include "sweep/atlas_job.hpp"

#include <cmath>
#include <limits>

#include "engine/limit/long_run.hpp"
#include "engine/tasks.hpp"
#include "nimsweep/error.hpp"

namespace nimsweep {
namespace {

constexpr std::size_t kValuesPerVerdict = 7;
constexpr double kNone = std::numeric_limits<double>::quiet_NaN();

std::vector<double> pack(const Verdict& verdict) {
    const Abilities weaker = verdict.weaker_holds.value_or(Abilities{kNone, kNone});
    const Abilities equals = verdict.equals_uneven.value_or(Abilities{kNone, kNone});
    return {static_cast<double>(verdict.cycle),
            verdict.equation3_error.value_or(kNone),
            verdict.slowest_rate.value_or(kNone),
            weaker.p1,
            weaker.p2,
            equals.p1,
            equals.p2};
}

Verdict unpack(std::span<const double> values) {
    Verdict verdict;
    verdict.cycle = static_cast<std::size_t>(values[0]);
    if (!std::isnan(values[1])) verdict.equation3_error = values[1];
    if (!std::isnan(values[2])) verdict.slowest_rate = values[2];
    if (!std::isnan(values[3])) verdict.weaker_holds = {values[3], values[4]};
    if (!std::isnan(values[5])) verdict.equals_uneven = {values[5], values[6]};
    return verdict;
}

}  // namespace

AtlasJob::AtlasJob(const Atlas& atlas)
    : Job({atlas.family.size(), kValuesPerVerdict, 1}), atlas_(atlas) {}

std::optional<Verdict> AtlasJob::verdict(std::span<const double> values, std::size_t set) {
    if (std::isnan(values[set * kValuesPerVerdict])) return std::nullopt;
    return unpack(values.subspan(set * kValuesPerVerdict, kValuesPerVerdict));
}

std::uint64_t AtlasJob::run(const WorkUnit& unit, int threads, Sink& sink,
                            const std::stop_token& stop) const {
    share_tasks(unit.items.size(), threads, stop, [&](Tasks& tasks) {
        while (const auto task = tasks.next()) {
            const std::uint64_t set = unit.items.begin + *task;
            const Verdict verdict = test_conjectures(atlas_.family[set], tasks.stop());
            if (!tasks.stop().stop_requested()) sink.put(set * kValuesPerVerdict, pack(verdict));
        }
    });
    return 0;
}

double AtlasJob::cost_before(std::uint64_t set) const {
    return 1e6 * static_cast<double>(set) *
           static_cast<double>(atlas_.p1.size() * atlas_.p2.size());
}

Verdict AtlasJob::test_conjectures(const MoveSet& moves, const std::stop_token& stop) const {
    Verdict verdict;
    try {
        const PeriodicPile pile(Game({moves}, atlas_.policy));
        for (const double p1 : atlas_.p1) {
            for (const double p2 : atlas_.p2) {
                if (stop.stop_requested()) return {};
                const LongRun long_run(pile, {p1, p2});
                verdict.add({p1, p2}, long_run.cycle(), long_run.rate());
            }
        }
    } catch (const InputError&) {
        return {};  // One set that is out of reach should not cost the user all the others.
    }
    return verdict;
}

}  // namespace nimsweep
