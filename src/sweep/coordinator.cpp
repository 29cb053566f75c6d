#include "sweep/coordinator.hpp"

#include <cstring>
#include <utility>

namespace nimsweep {

Coordinator::Coordinator(int ranks, int threads, Mailbox& mailbox, const Job& job,
                         const std::vector<Range>& todo, const HeadStarts& head_starts,
                         Destination& destination)
    : ranks_(ranks),
      mailbox_(mailbox),
      job_(job),
      destination_(destination),
      scheduler_(job, todo, ranks, threads, head_starts) {
    if (scheduler_.is_finished()) end();
    for (int rank = 0; rank < ranks_; ++rank) deal(rank);
    for (int rank = 0; rank < ranks_; ++rank) deal(rank);  // Spares, once every rank has a unit.
}

void Coordinator::receive(const Message& message) {
    try {
        switch (message.tag) {
            case Tag::report: take_report(message.rank, message.as<Report>()); break;
            case Tag::share: scheduler_.record_share(message.rank, message.as<double>()); break;
            case Tag::values: take_values(message); break;
            case Tag::stop: stop(message.text()); break;
            case Tag::failure: fail(message.text()); break;
            case Tag::goodbye: ++ranks_left_; break;
            case Tag::unit:
            case Tag::end: break;  // These go to workers.
        }
    } catch (const std::exception& error) {
        fail(error_text(error));
    }
}

void Coordinator::stop(const std::string& cause) {
    if (!is_ending_) stop_cause_ = cause;
    end();
}

bool Coordinator::deal(int rank) {
    if (is_ending_) return false;
    const std::optional<WorkUnit> unit = scheduler_.next_for(rank);
    if (unit) mailbox_.send(Message::of(rank, Tag::unit, *unit));
    return unit.has_value();
}

void Coordinator::take_report(int rank, const Report& report) {
    const std::optional<Scheduler::SharedItem> shared = scheduler_.record(rank, report);
    if (deal(rank)) deal(rank);
    if (shared) {
        const double value = job_.value_of(shared->tally);
        destination_.store(shared->item, {&value, 1});
    }
    if (scheduler_.is_finished()) end();
}

void Coordinator::take_values(const Message& message) {
    const auto bytes = std::span(message.body).subspan(sizeof(std::uint64_t));
    std::vector<double> values(bytes.size() / sizeof(double));
    std::memcpy(values.data(), bytes.data(), bytes.size());
    destination_.store(message.as<std::uint64_t>(), values);
}

void Coordinator::fail(const std::string& reason) {
    if (!failure_) failure_ = reason;
    end();
}

void Coordinator::end() {
    if (std::exchange(is_ending_, true)) return;
    for (int rank = 0; rank < ranks_; ++rank) mailbox_.send({rank, Tag::end, {}});
}

}  // namespace nimsweep
