#pragma once

#include <optional>
#include <queue>
#include <tuple>
#include <vector>

#include "fabricsim/faults/fault_event.hpp"

namespace fabricsim {

/// Each part of one kind fails and is repaired by itself, after geometrically distributed times.
struct Lifetimes {
  FaultKind kind;
  /// In cycles, at least 1.
  double meanToFailure;
  /// With none, a part stays dead.
  std::optional<double> meanToRepair;
};

/// A run's failures and repairs in order of time. Random ones are drawn as they fall due.
class FaultTimeline {
 public:
  explicit FaultTimeline(const std::vector<FaultEvent>& planned);

  /// Adds random events for the parts that are alive in `start` and have no planned ones.
  void addRandom(const Lifetimes& lifetimes, const FaultSet& start, RandomStream random);

  bool done() const { return due_.empty(); }
  const FaultEvent& next() const { return due_.top().event; }
  void pop();

 private:
  struct Entry {
    bool operator>(const Entry& other) const {
      return std::tie(event.cycle, rank) > std::tie(other.event.cycle, other.rank);
    }

    FaultEvent event;
    /// Orders the events of one cycle.
    std::size_t rank;
    /// The part's own stream, if its events are random.
    std::optional<RandomStream> random;
  };

  void addRandom(FaultKind kind, const FaultSet& start, RandomStream random);
  void pushAfter(Entry entry, double meanCycles);

  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> due_;
  std::vector<Part> plannedParts_;
  Lifetimes lifetimes_{};
};

}  // namespace fabricsim
