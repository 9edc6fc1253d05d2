#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "fabricsim/routing/analysis/pair_routes.hpp"
#include "fabricsim/routing/navigator.hpp"
#include "fabricsim/sim/cycle.hpp"
#include "fabricsim/sim/fabric/fabric_config.hpp"
#include "fabricsim/sim/fabric/packet_view.hpp"

namespace fabricsim {

/// Walks weighted packets, and adds up the cycles for which they would hold each channel and the
/// latency that each would have alone.
class RouteMeter {
 public:
  RouteMeter(Navigator& navigator, FabricConfig config)
      : navigator_(navigator),
        network_(navigator.network()),
        config_(std::move(config)),
        routes_(navigator),
        busy_(network_.channelCount()) {}

  /// The pair's rails share the weight, and so do the router's choices, by their chances if it
  /// draws.
  void add(NodeId source, NodeId destination, int flits, double weight) {
    navigator_.rails().forEach(source, destination, [&](RailPair rails, double share) {
      addOnRails(rails.source, rails.destination, flits, weight * share);
    });
  }

  /// For a router that ignores the source's node: `add` for every source but the destination
  /// itself. The sources have links that are alike, to one switch. Call shareOutSending afterwards.
  void addFromAll(const std::vector<NodeId>& sources, NodeId destination, int flits,
                  double weight) {
    const bool isAmongThem = std::ranges::binary_search(sources, destination);
    if (const std::size_t count = sources.size() - (isAmongThem ? 1 : 0); count > 0) {
      add(sources.front() != destination ? sources.front() : sources.back(), destination, flits,
          weight * static_cast<double>(count));
    }
  }
  void shareOutSending(const std::vector<NodeId>& sources) {
    double sum = 0;
    for (const NodeId source : sources) {
      sum += busy_[network_.channelFrom(source)];
    }
    for (const NodeId source : sources) {
      busy_[network_.channelFrom(source)] = sum / static_cast<double>(sources.size());
    }
  }

  void addOne(const PacketOrder& order, double weight) {
    navigator_.start(nextPacket(), order.source, order.destination, order.serial, order.message);
    measure(order.flits, weight);
  }

  /// While `addMany` runs, packets walk several at a time, so that their cache misses overlap. They
  /// are counted in the order of their adding all the same.
  template <typename AddMany>
  void inBatches(AddMany addMany) {
    constexpr std::size_t batch = 16;
    walks_.resize(navigator_.traits().sprays ? 1 : batch);
    addMany();
    finishWalks();
    walks_.resize(1);
  }

  const IdVector<PortId, double>& busy() const { return busy_; }
  double deliveredShare() const { return weight_ > 0 ? deliveredWeight_ / weight_ : 0; }
  std::optional<double> meanLatency() const {
    return deliveredWeight_ > 0 ? std::optional(latencySum_ / deliveredWeight_) : std::nullopt;
  }

 private:
  struct Walk {
    RouteState packet;
    int flits = 0;
    double weight = 0;
    Navigator::Progress progress;
    /// From the source's to the last that it has crossed.
    std::vector<PortId> links;
  };

  /// The packet to start before a call of `measure`.
  RouteState& nextPacket() { return walks_[waiting_].packet; }

  void addOnRails(NodeId source, NodeId destination, int flits, double weight);
  void addSprayed(NodeId source, NodeId destination, int flits, double weight);
  double stallsOnOneRoute(NodeId source, NodeId destination, int flits, Rate rate);
  void measure(int flits, double weight);
  void finishWalks();
  void count(Walk& walk);
  double cyclesOn(PortId link, double flits) const;
  Cycle latencyOver(const std::vector<PortId>& links, int flits);

  Navigator& navigator_;
  const Network& network_;
  FabricConfig config_;
  RouteState packet_;
  std::vector<Walk> walks_ = std::vector<Walk>(1);
  std::size_t waiting_ = 0;
  PairRoutes routes_;
  bool linksAreAlike_ =
      network_.distinctTraits().size() == 1 && config_.nodeLinkWidth.value_or(1) == 1;
  /// By the number of links: the length of the last packet, and its latency.
  std::vector<std::pair<int, Cycle>> latencies_;
  /// Of the last route.
  std::vector<int> delays_;
  std::vector<Rate> rates_;
  IdVector<PortId, double> busy_;
  double weight_ = 0;
  double deliveredWeight_ = 0;
  double latencySum_ = 0;
};

}  // namespace fabricsim
