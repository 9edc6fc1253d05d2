#pragma once

#include <algorithm>
#include <optional>

#include "fabricsim/routing/navigator.hpp"
#include "fabricsim/sim/cycle.hpp"
#include "fabricsim/sim/fabric/fabric_config.hpp"
#include "fabricsim/sim/fabric/packet_view.hpp"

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

  /// The router's choices share the weight, by their chances if it draws.
  void add(NodeId source, NodeId destination, int flits, double weight) {
    const int choices = navigator_.choiceCount(source, destination);
    for (int choice = 0; choice < choices; ++choice) {
      const double share = navigator_.traits().draws
                               ? weight * navigator_.chanceOf(source, destination, choice)
                               : weight / choices;
      if (share > 0) {
        navigator_.startWithChoice(packet_, source, destination, choice);
        measure(flits, share);
      }
    }
  }

  void addOne(const PacketOrder& order, double weight) {
    navigator_.start(packet_, order.source, order.destination, order.serial, order.message);
    measure(order.flits, weight);
  }

  const IdVector<PortId, double>& busy() const { return busy_; }
  double deliveredShare() const { return weight_ > 0 ? deliveredWeight_ / weight_ : 0; }
  std::optional<double> meanLatency() const {
    return deliveredWeight_ > 0 ? std::optional(latencySum_ / deliveredWeight_) : std::nullopt;
  }

 private:
  void measure(int flits, double weight) {
    const NodeId source = packet_.source;
    const NodeId destination = packet_.destination;
    Cycle delays = 0;
    int slowest = 0;
    const auto cross = [&](PortId link, PortId channel) {
      const int width = config_.widthAt(network_, link);
      busy_[channel] += weight * flits / width;
      delays += config_.delayOf(network_.traits(link));
      slowest = std::max(slowest, cyclesOnLink(flits, width));
    };
    cross(network_.portOf(source), network_.channelFrom(source));
    weight_ += weight;
    const auto onStep = [&](const SwitchView& here, const Step& step) {
      cross(here.portId(step.port), here.portId(step.port));
    };
    if (navigator_.follow(packet_, onStep)) {
      cross(network_.portOf(destination), network_.portOf(destination));
      deliveredWeight_ += weight;
      latencySum_ +=
          weight * static_cast<double>(config_.latencyAlone<Cycle>(delays, packet_.hops, slowest));
    }
  }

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
