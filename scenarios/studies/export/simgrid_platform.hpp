#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "fabricsim/base/options.hpp"
#include "fabricsim/routing/navigator.hpp"

namespace fabricsim {

struct PlatformSettings {
  void declare(OptionSet& options);
  /// For a command whose units give the bandwidth.
  void declareWithoutBandwidth(OptionSet& options);
  bool operator==(const PlatformSettings&) const = default;

  /// Bytes per second on a link of width 1.
  double bandwidth = 12.5e9;
  /// Seconds on a link of one cycle.
  double latency = 100e-9;
  /// Flops per second.
  double hostSpeed = 1e9;
  bool dropsNodes = false;
};

/// A network as a SimGrid platform that spells out a router's path for every pair of hosts.
/// Switches appear only as the links between them.
class SimGridPlatform {
 public:
  /// Throws an InputError if the routes would be too many, without building the network.
  static void checkSize(const Topology& topology);

  /// Walks every pair of live nodes. Throws an InputError if the router loses one, unless the
  /// settings let it leave nodes out.
  SimGridPlatform(Navigator navigator, const PlatformSettings& settings);

  const std::vector<NodeId>& hosts() const { return hosts_; }
  /// Live nodes that are no hosts.
  const std::vector<NodeId>& droppedNodes() const { return dropped_; }
  /// Whether the router has other routes than the one that a pair gets here.
  bool omitsRoutes() const {
    const RouterTraits& traits = navigator_.traits();
    return traits.dependsOnLoad() || traits.spreads || traits.draws;
  }

  /// A piece at a time, as the whole may be large.
  void writeXml(const std::function<void(std::string_view)>& write);
  std::string hostfile() const;

 private:
  /// For each node, the other end of each lost pair that it starts or ends.
  using LostPairs = IdVector<NodeId, std::vector<NodeId>>;

  LostPairs findLostPairs();
  void dropNodes(const LostPairs& lost);
  void nameLinks();
  std::string hostId(NodeId node) const;
  std::string linkElement(PortId port) const;
  std::string routesFrom(NodeId source);

  Navigator navigator_;
  PlatformSettings settings_;
  std::vector<NodeId> hosts_;
  std::vector<NodeId> dropped_;
  IdVector<PortId, std::string> linkIds_;
};

}  // namespace fabricsim
