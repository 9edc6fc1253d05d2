#pragma once

#include <memory>
#include <span>
#include <string>

#include "fabricsim/base/own_options.hpp"
#include "fabricsim/sim/cycle.hpp"
#include "fabricsim/topologies/network.hpp"

namespace fabricsim {

struct FabricConfig;
class FabricModel;

/// A kind of switch that users name with --switching: all that is known of it without running it.
struct SwitchModel {
  std::string name;
  /// What its switches move, such as "whole packets".
  std::string help;
  /// Whether a packet may lie in several buffers. Otherwise a buffer takes only whole packets.
  bool spansBuffers = false;
  OwnOptions options;
  std::unique_ptr<FabricModel> (*make)(const Network&, const FabricConfig&);
  /// The memory of that fabric while it is empty.
  double (*idleBytes)(const TopologySize&, const FabricConfig&);
  /// Throws an InputError if the settings contradict each other.
  void (*check)(const FabricConfig&) = [](const FabricConfig&) {};
  /// Of common settings that its own override.
  void (*warnOfIdleSettings)(const FabricConfig&) = [](const FabricConfig&) {};

  // The timing of a packet that meets no other.

  /// The time that its head spends in a switch.
  int (*headCycles)(const FabricConfig&);
  /// The time from one of its flits to the next.
  int (*flitGap)(const FabricConfig&) = [](const FabricConfig&) { return 1; };
  /// What a credit's round trip takes beyond the link's delays and the head's time.
  Cycle (*creditCycles)(const FabricConfig&, Rate);
  /// The cycles for which it holds its slowest link, over links of these rates in order.
  Cycle (*tailCycles)(const FabricConfig&, int flits, std::span<const Rate>);
  /// What it loses to credits when it is longer than a buffer; null unless it can be.
  Cycle (*creditStalls)(const FabricConfig&, int flits, std::span<const int> linkDelays,
                        Rate slowest) = nullptr;
};

/// The first is the default.
const Registry<SwitchModel>& switchModels();

}  // namespace fabricsim
