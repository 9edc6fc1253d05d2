#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "fabricsim/base/value_kinds.hpp"
#include "fabricsim/faults/reachability.hpp"
#include "fabricsim/routing/navigator.hpp"
#include "fabricsim/sim/cycle.hpp"
#include "fabricsim/sim/fabric/fabric_config.hpp"

namespace fabricsim {

/// One packet to send between two nodes, and what became of it.
struct Journey {
  struct Stop {
    SwitchId at;
    /// When the head arrived, counted from the packet's creation.
    std::optional<Cycle> cycle;
  };

  /// Forgets what became of it, and keeps the path's memory.
  void reset() {
    delivered = false;
    hops = 0;
    latency.reset();
    path.clear();
  }

  NodeId source;
  NodeId destination;

  bool delivered = false;
  int hops = 0;
  /// Only for a packet that a timed engine delivered.
  std::optional<Cycle> latency;
  /// The switches visited, if they were asked for.
  std::vector<Stop> path;
};

inline Outcome outcomeOf(const Journey& journey, const Reachability& reachability) {
  return journey.delivered ? Outcome::Delivered
                           : reachability.reasonForLoss(journey.source, journey.destination);
}

struct JourneyPlan {
  /// Flits per node per cycle at which the packets set out. With none, each travels alone.
  std::optional<double> load;
  bool recordPaths = false;
  /// Tells batches of journeys apart, so that a router draws anew for each.
  std::uint32_t batch = 0;
};

struct EngineWork {
  void operator+=(const EngineWork& more) {
    traversals += more.traversals;
    resent += more.resent;
  }

  /// How often a packet passed through a switch.
  std::uint64_t traversals = 0;
  /// Packets that were caught in a deadlock and sent again alone.
  std::uint64_t resent = 0;
};

/// Takes packets through one network. Congestion and deadlock never lose one.
class JourneyEngine {
 public:
  virtual ~JourneyEngine() = default;

  /// Fills in what became of each journey.
  virtual EngineWork run(Navigator& navigator, std::span<Journey> journeys,
                         const JourneyPlan& plan) = 0;
};

enum class EngineKind { Packet, Walk };

ValueKind<EngineKind> engineKinds();

/// The network must outlive the engine. The packet engine runs on SimGrid, so only in a worker.
std::unique_ptr<JourneyEngine> makeJourneyEngine(EngineKind kind, const Network& network,
                                                 const FabricConfig& config);

}  // namespace fabricsim
