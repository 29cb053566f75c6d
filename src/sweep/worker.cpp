#include "sweep/worker.hpp"

#include "sweep/signals.hpp"

namespace nimsweep {

Worker::Worker(const World& world, Mailbox& mailbox, const Job& job, int threads,
               Destination& destination)
    : world_(world),
      mailbox_(mailbox),
      destination_(destination),
      engine_(job, threads, destination.checkpoints()) {}

void Worker::receive(const Message& message) {
    if (message.tag == Tag::unit) {
        ++units_in_hand_;
        engine_.add(message.as<WorkUnit>());
        return;
    }
    engine_.stop();
    step({});  // What was finished before the end is still worth keeping.
    tell(Tag::goodbye, "");
    units_in_hand_ = 0;
    has_left_ = true;
}

void Worker::step(std::chrono::microseconds patience) {
    const std::vector<EngineThread::Event> events = engine_.take_events(patience);
    if (has_left_ || has_failed_) return;
    try {
        for (const EngineThread::Event& event : events) pass_on(event);
        destination_.tend();
    } catch (const std::exception& error) {
        fail(error_text(error));
    }
    if (const auto signal = stop_signal(); signal && !has_asked_to_stop_) {
        has_asked_to_stop_ = true;
        tell(Tag::stop, "signal " + *signal);
    }
}

void Worker::pass_on(const EngineThread::Event& event) {
    if (const auto* piece = std::get_if<EngineThread::Piece>(&event)) {
        if (destination_.is_local()) {
            destination_.store(piece->first_cell, piece->values);
        } else {
            mailbox_.send(
                Message::of(0, Tag::values, piece->first_cell).append<double>(piece->values));
        }
    } else if (const auto* report = std::get_if<Report>(&event)) {
        --units_in_hand_;
        mailbox_.send(Message::of(0, Tag::report, *report));
    } else if (const auto* share = std::get_if<EngineThread::Share>(&event)) {
        mailbox_.send(Message::of(0, Tag::share, share->of_unit));
    } else {
        fail(std::get<EngineThread::Failure>(event).reason);
    }
}

void Worker::fail(const std::string& reason) {
    has_failed_ = true;
    tell(Tag::failure, world_.size() == 1 ? reason : reason + " (" + world_.name() + ")");
}

void Worker::tell(Tag tag, const std::string& text) {
    mailbox_.send(Message{0, tag, {}}.append<char>(text));
}

}  // namespace nimsweep
