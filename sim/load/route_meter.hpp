#pragma once

#include <algorithm>
#include <optional>

#include "fabricsim/routing/navigator.hpp"
#include "fabricsim/sim/cycle.hpp"
#include "fabricsim/sim/fabric_config.hpp"
#include "fabricsim/sim/packet.hpp"

namespace fabricsim {

/// Walks weighted packets, and adds up the cycles for which they would hold each channel and the
/// latency that each would have alone.
class RouteMeter {
 public:
  RouteMeter(Navigator& navigator, const FabricConfig& config)
      : navigator_(navigator),
        network_(navigator.network()),
        config_(config),
        busy_(network_.channelCount()) {}

  /// The router's choices share the weight.
  void add(NodeId source, NodeId destination, int flits, double weight) {
    const int choices = navigator_.choiceCount(source, destination);
    for (int choice = 0; choice < choices; ++choice) {
      addOne({source, destination, 0, flits, 0, static_cast<std::uint32_t>(choice)},
             weight / choices);
    }
  }

  void addOne(const PacketOrder& order, double weight) {
    const NodeId source = order.source;
    const NodeId destination = order.destination;
    Cycle delays = 0;
    int slowest = 0;
    const auto cross = [&](PortId link, PortId channel) {
      const int width = config_.widthAt(network_, link);
      busy_[channel] += weight * order.flits / width;
      delays += config_.delayOf(network_.traits(link));
      slowest = std::max(slowest, cyclesOnLink(order.flits, width));
    };
    cross(network_.portOf(source), network_.channelFrom(source));
    weight_ += weight;
    if (navigator_.walk(
            packet_, source, destination,
            [&](const SwitchView& here, const Step& step) {
              cross(here.portId(step.port), here.portId(step.port));
            },
            order.serial)) {
      cross(network_.portOf(destination), network_.portOf(destination));
      deliveredWeight_ += weight;
      latencySum_ += weight * static_cast<double>(
                                  delays + Cycle{packet_.hops + 1} * config_.switchDelay + slowest);
    }
  }

  const IdVector<PortId, double>& busy() const { return busy_; }
  double deliveredShare() const { return weight_ > 0 ? deliveredWeight_ / weight_ : 0; }
  std::optional<double> meanLatency() const {
    return deliveredWeight_ > 0 ? std::optional(latencySum_ / deliveredWeight_) : std::nullopt;
  }

 private:
  Navigator& navigator_;
  const Network& network_;
  FabricConfig config_;
  RouteState packet_;
  IdVector<PortId, double> busy_;
  double weight_ = 0;
  double deliveredWeight_ = 0;
  double latencySum_ = 0;
};

}  // namespace fabricsim
