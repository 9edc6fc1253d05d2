#pragma once

#include <optional>

#include "fabricsim/sim/fabric/fabric_config.hpp"

namespace fabricsim {

/// Which side of a separable allocator chooses first. iSLIP is the output-first one.
enum class AllocatorKind { InputFirst, OutputFirst };

/// The time that each stage of a wormhole switch takes, in the switch's own cycles.
struct StageDelays {
  bool operator==(const StageDelays&) const = default;
  int total() const { return routing + vcAllocation + switchAllocation + crossbar; }

  int routing;
  int vcAllocation;
  int switchAllocation;
  int crossbar;
};

/// The settings that only wormhole switches have.
struct Pipeline {
  void declare(OptionSet& options);

  /// A stage that is not set takes its share of `switchDelay`.
  StageDelays stages(int switchDelay) const;

  std::optional<int> routingDelay;
  std::optional<int> vcAllocationDelay;
  std::optional<int> switchAllocationDelay;
  std::optional<int> crossbarDelay;
  int creditDelay = 1;
  AllocatorKind vcAllocator = AllocatorKind::InputFirst;
  AllocatorKind switchAllocator = AllocatorKind::InputFirst;
  int allocatorIterations = 1;
  int inputSpeedup = 1;
  int outputSpeedup = 1;
  double internalSpeedup = 1;
  bool waitsForTailCredit = false;
  bool holdsSwitch = false;
  bool isPipelined = true;
};

inline constexpr std::string_view wormholeName = "wormhole";

inline const Pipeline& pipelineOf(const FabricConfig& config) {
  return config.modelOptions.of(wormholeName).as<Pipeline>();
}

inline StageDelays stagesOf(const FabricConfig& config) {
  return pipelineOf(config).stages(config.switchDelay);
}

}  // namespace fabricsim
