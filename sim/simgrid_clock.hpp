#pragma once

#include "fabricsim/sim/cycle.hpp"

namespace fabricsim {

/// Something that SimGrid's main loop drives, in cycles counted from its own start.
class Clocked {
 public:
  virtual ~Clocked() = default;

  virtual Cycle now() const = 0;
  /// The cycle of its earliest event, or `never`.
  virtual Cycle nextCycle() const = 0;
  /// Handles the events of `cycle`, which lies from now() to nextCycle().
  virtual void advanceTo(Cycle cycle) = 0;
};

/// Things that SimGrid's timers set off, each just before the events of its cycle.
class Alarms {
 public:
  virtual ~Alarms() = default;

  /// The cycle of the earliest, or `never`.
  virtual Cycle nextAlarm() const = 0;
  /// Handles all those of that cycle.
  virtual void ring() = 0;
};

/// Runs SimGrid, with `subject` as a resource model, until it has no event before `end`. Without
/// an end, alarms alone do not keep it going.
///
/// The first call creates SimGrid's engine, a singleton that takes over signals and cannot be
/// reset. So call this only in a forked child, and leave that by _exit.
void runOnSimGrid(Clocked& subject, Cycle end = never, Alarms* alarms = nullptr);

}  // namespace fabricsim
