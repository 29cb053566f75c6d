// A rank's side of a run: it computes the units that it is sent, stores their values, and reports.
#pragma once

#include <chrono>
#include <memory>

#include "sweep/destination.hpp"
#include "sweep/engine_thread.hpp"
#include "sweep/mailbox.hpp"
#include "sweep/team_link.hpp"

namespace nimsweep {

class Worker {
public:
    // Collective.
    Worker(const World& world, Mailbox& mailbox, const Job& job, int threads, int team_size,
           Destination& destination);

    void receive(const Message& message);

    // Passes on what the engine has produced, waiting up to `patience` for it.
    void step(std::chrono::microseconds patience);

    bool is_idle() const { return units_in_hand_ == 0; }
    bool has_left() const { return has_left_; }

private:
    void pass_on(const std::vector<EngineThread::Event>& events);
    void pass_on(const EngineThread::Event& event);
    void leave_when_ready();
    void fail(const std::string& reason);
    void tell(Tag tag, const std::string& text);

    const World& world_;
    Mailbox& mailbox_;
    Destination& destination_;
    std::unique_ptr<TeamLink> team_;  // Null where ranks work alone.
    EngineThread engine_;
    int units_in_hand_ = 0;
    bool has_asked_to_stop_ = false;
    bool has_failed_ = false;
    bool is_dismissed_ = false;
    bool engine_has_ended_ = false;
    bool has_left_ = false;
};

}  // namespace nimsweep
