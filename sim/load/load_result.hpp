#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "fabricsim/faults/reachability.hpp"
#include "fabricsim/routing/analysis/channel_dependencies.hpp"
#include "fabricsim/sim/fabric/packet_view.hpp"
#include "fabricsim/sim/load/histogram.hpp"

namespace fabricsim {

/// From best to worst.
enum class LoadStatus : std::uint8_t { Stable, Saturated, Deadlock };

inline std::string_view statusName(LoadStatus status) {
  constexpr std::array names{"stable", "saturated", "deadlock"};
  return names.at(static_cast<std::size_t>(status));
}

/// A tenth of the measurement.
struct LoadBatch {
  /// Of the delivered packets that were created in it.
  std::uint64_t packets = 0;
  std::uint64_t latencySum = 0;
  /// Delivered in it, whenever they were created.
  std::uint64_t acceptedFlits = 0;
  /// Its length times the number of senders.
  double nodeCycles = 0;
};

/// Packets, by their Outcome.
struct OutcomeCounts {
  std::uint64_t& operator[](Outcome outcome) {
    return counts.at(static_cast<std::size_t>(outcome));
  }
  std::uint64_t operator[](Outcome outcome) const {
    return counts.at(static_cast<std::size_t>(outcome));
  }
  void operator+=(const OutcomeCounts& more) {
    std::ranges::transform(counts, more.counts, counts.begin(), std::plus());
  }

  std::array<std::uint64_t, outcomeCount> counts{};
};

/// What ended in one stretch of a run's time.
struct LoadWindow {
  Cycle start = 0;
  Cycle cycles = 0;
  OutcomeCounts packets;
  /// Of the packets delivered.
  std::uint64_t acceptedFlits = 0;
  std::uint64_t latencySum = 0;
  /// The cycles that parts spent dead, added up.
  double deadSwitchCycles = 0;
  double deadLinkCycles = 0;
};

struct LoadTotals {
  LoadStatus status = LoadStatus::Stable;
  std::uint32_t senders = 0;
  int classes = 0;
  /// The length of the measurement, and of the whole run.
  Cycle measuredCycles = 0;
  Cycle runCycles = 0;

  // Over the whole run.
  std::uint64_t created = 0;
  std::uint64_t delivered = 0;
  std::uint64_t dropped = 0;
  std::uint64_t unfinished = 0;
  std::uint64_t traversals = 0;
  std::uint64_t beyondLastClass = 0;
  std::uint64_t failures = 0;
  std::uint64_t repairs = 0;
  OutcomeCounts outcomes;

  // Over the delivered packets that were created during the measurement.
  std::uint64_t sourceWaitSum = 0;
  std::uint64_t hopSum = 0;
  std::array<LoadBatch, 10> batches{};
};

/// What set out over one channel during the measurement.
struct ChannelUse {
  std::uint64_t packets = 0;
  std::uint64_t flits = 0;
};

struct PacketRecord {
  PacketOrder order;
  /// Each is `never` if it has not happened.
  Cycle injectedAt = never;
  Cycle finishedAt = never;
  int hops = 0;
  Outcome outcome = Outcome::Delivered;
};

/// The delivered packets that were created in a short part of the measurement.
struct LatencySlice {
  static constexpr int inMeasurement = 80;

  std::uint64_t packets = 0;
  std::uint64_t latencySum = 0;
};

struct LoadResult {
  LoadTotals totals;
  std::vector<Histogram::Bin> latencies;
  std::vector<ClassedChannel> deadlockCycle;
  /// If asked for.
  IdVector<PortId, ChannelUse> channels;
  /// If asked for: by creation, and then by source.
  std::vector<PacketRecord> packets;
  /// If asked for.
  std::vector<LoadWindow> windows;
  /// Empty in a trial that version 0.1.0 saved.
  std::vector<LatencySlice> slices;
};

}  // namespace fabricsim
