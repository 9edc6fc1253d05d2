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
  /// Whether its events may wake actors, so that SimGrid must stop at each of its cycles.
  virtual bool wakesActors() const { return false; }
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

/// Creates SimGrid's engine unless it exists. That is a singleton which takes over signals and
/// cannot be reset, so a study starts it only in a forked child, and leaves that by _exit.
void startSimGrid();

/// Starts and runs SimGrid, with `subject` as a resource model, until it has no event before `end`.
/// Without an end, alarms alone do not keep it going.
void runOnSimGrid(Clocked& subject, Cycle end = never, Alarms* alarms = nullptr);

}  // namespace fabricsim
