#include "fabricsim/sim/simgrid/clock.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <exception>
#include <memory>
#include <string>
#include <utility>

#include <simgrid/kernel/Timer.hpp>
#include <simgrid/kernel/resource/Model.hpp>
#include <simgrid/s4u/Engine.hpp>
#include <simgrid/s4u/NetZone.hpp>
#include <simgrid/version.h>

namespace fabricsim {
namespace {

/// One SimGrid second is one cycle: whole numbers are exact, where nanoseconds would not be.
/// SimGrid cannot remove a model, so this one stays and serves one subject after another.
class CycleModel : public simgrid::kernel::resource::Model {
 public:
  CycleModel() : Model("fabricsim") {}

  void run(const simgrid::s4u::Engine& engine, Clocked& subject, Cycle end, Alarms* alarms) {
    subject_ = &subject;
    end_ = end;
    lookahead_ = alarms != nullptr || subject.wakesActors() ? 0 : longestStride;
    origin_ = simgrid::s4u::Engine::get_clock() - static_cast<double>(subject.now());
    if (alarms != nullptr) {
      setTimer(*alarms);
    }
    engine.run();
    subject_ = nullptr;
    if (failure_) {
      std::rethrow_exception(std::exchange(failure_, nullptr));
    }
  }

  double next_occurring_event(double now) override {
    const Cycle next = failure_ ? never : subject_->nextCycle();
    return next < end_ ? origin_ + static_cast<double>(std::min(next + lookahead_, end_ - 1)) - now
                       : -1;
  }

  /// Also called for other models' events, so the cycle is read from the clock.
  void update_actions_state(double now, double /*delta*/) override {
    const auto cycle = static_cast<Cycle>(now - origin_);
    guarded([&] {
      if (lookahead_ == 0) {
        subject_->advanceTo(cycle);
      }
      for (Cycle next = 0; lookahead_ > 0 && (next = subject_->nextCycle()) <= cycle;) {
        subject_->advanceTo(next);
      }
    });
  }

 private:
  /// Where nothing else in SimGrid can have a say, one turn of its loop serves this many cycles.
  static constexpr Cycle longestStride = 256;

  /// A timer that is pending keeps SimGrid running, so only the next one is set.
  void setTimer(Alarms& alarms) {
    while (alarms.nextAlarm() <= subject_->now() && alarms.nextAlarm() < end_) {
      alarms.ring();
    }
    if (alarms.nextAlarm() < end_ && (end_ != never || subject_->nextCycle() != never)) {
      simgrid::kernel::timer::Timer::set(origin_ + static_cast<double>(alarms.nextAlarm()) - 0.5,
                                         [this, &alarms] {
                                           guarded([&] {
                                             alarms.ring();
                                             setTimer(alarms);
                                           });
                                         });
    }
  }

  /// Unwinding would leave SimGrid in mid-step, so an exception waits for the end of the run.
  template <typename Action>
  void guarded(Action action) {
    try {
      if (!failure_) {
        action();
      }
    } catch (...) {
      failure_ = std::current_exception();
    }
  }

  Clocked* subject_ = nullptr;
  Cycle end_ = never;
  Cycle lookahead_ = 0;
  double origin_ = 0;
  std::exception_ptr failure_;
};

class Simulator {
 public:
  Simulator() : engine_(&argumentCount_, arguments_.data()) {
// The actors only need somewhere to be, and run() crashes without a zone.
#if SIMGRID_VERSION_MAJOR >= 4
    simgrid::s4u::NetZone* zone = engine_.get_netzone_root();
    zone->add_host("nodes", 1);
#else
    simgrid::s4u::NetZone* zone = simgrid::s4u::create_empty_zone("fabric");
    zone->create_host("nodes", 1);
#endif
    zone->seal();
    engine_.add_model(model_);
  }

  void run(Clocked& subject, Cycle end, Alarms* alarms) {
    model_->run(engine_, subject, end, alarms);
  }

 private:
  std::string program_ = "fabricsim";
  std::string quiet_ = "--log=root.thres:critical";
  std::string threads_ = "--cfg=contexts/factory:thread";
  std::array<char*, 4> arguments_{program_.data(), quiet_.data(), threads_.data(), nullptr};
#ifdef FABRICSIM_SANITIZE
  int argumentCount_ = 3;  // AddressSanitizer cannot follow SimGrid's own stacks.
#else
  int argumentCount_ = 2;
#endif
  simgrid::s4u::Engine engine_;
  std::shared_ptr<CycleModel> model_ = std::make_shared<CycleModel>();
};

Simulator& simulator() {
  static Simulator only;
  return only;
}

}  // namespace

void startSimGrid() { simulator(); }

void runOnSimGrid(Clocked& subject, Cycle end, Alarms* alarms) {
  simulator().run(subject, end, alarms);
}

}  // namespace fabricsim
