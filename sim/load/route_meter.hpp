#pragma once

#include <algorithm>
#include <numeric>
#include <optional>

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
  RouteMeter(Navigator& navigator, const FabricConfig& config)
      : navigator_(navigator),
        network_(navigator.network()),
        config_(config),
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
    navigator_.start(packet_, order.source, order.destination, order.serial, order.message);
    measure(order.flits, weight);
  }

  const IdVector<PortId, double>& busy() const { return busy_; }
  double deliveredShare() const { return weight_ > 0 ? deliveredWeight_ / weight_ : 0; }
  std::optional<double> meanLatency() const {
    return deliveredWeight_ > 0 ? std::optional(latencySum_ / deliveredWeight_) : std::nullopt;
  }

 private:
  void addOnRails(NodeId source, NodeId destination, int flits, double weight) {
    if (navigator_.traits().sprays) {
      addSprayed(source, destination, flits, weight);
      return;
    }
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

  /// Such a router delivers all of a pair's packets, or drops them at the first switch.
  void addSprayed(NodeId source, NodeId destination, int flits, double weight) {
    routes_.find(source, destination);
    double delays = 0;
    double hops = 0;
    const auto cross = [&](PortId link, PortId channel, double chance) {
      busy_[channel] += chance * weight * flits / config_.rateAt(network_, link).value();
      delays += chance * config_.delayOf(network_.traits(link));
    };
    const PortId first = network_.portOf(source);
    const PortId last = network_.portOf(destination);
    cross(first, network_.channelFrom(source), 1);
    weight_ += weight;
    for (const auto& [channel, chance] : routes_.uses()) {
      cross(channel, channel, chance);
      hops += chance;
    }
    if (!routes_.arrivals().empty()) {
      cross(last, last, 1);
    }
    for (const auto& [narrowest, chance] : routes_.arrivals()) {
      const Rate rate =
          std::min({narrowest, config_.rateAt(network_, first), config_.rateAt(network_, last)});
      deliveredWeight_ += chance * weight;
      latencySum_ +=
          chance * weight *
          (config_.latencyAlone<double>(delays, hops, static_cast<double>(rate.cyclesFor(flits))) +
           stallsOnOneRoute(source, destination, flits, rate));
    }
  }

  /// A sprayed packet's routes are equally long, so the first stands for all.
  double stallsOnOneRoute(NodeId source, NodeId destination, int flits, Rate rate) {
    if (flits <= config_.bufferFlits) {
      return 0;
    }
    const auto delayAt = [&](PortId link) { return config_.delayOf(network_.traits(link)); };
    delays_.assign(1, delayAt(network_.portOf(source)));
    navigator_.startOn(packet_, {source, destination}, 0, 0);
    navigator_.follow(packet_, [&](const SwitchView& here, const Step& step) {
      delays_.push_back(delayAt(here.portId(step.port)));
    });
    delays_.push_back(delayAt(network_.portOf(destination)));
    return static_cast<double>(config_.creditStalls(flits, delays_, rate));
  }

  void measure(int flits, double weight) {
    const NodeId source = packet_.source;
    const NodeId destination = packet_.destination;
    delays_.clear();
    rates_.clear();
    const auto cross = [&](PortId link, PortId channel) {
      const Rate rate = config_.rateAt(network_, link);
      busy_[channel] += weight * flits * rate.cycles / rate.flits;
      delays_.push_back(config_.delayOf(network_.traits(link)));
      rates_.push_back(rate);
    };
    cross(network_.portOf(source), network_.channelFrom(source));
    weight_ += weight;
    const auto onStep = [&](const SwitchView& here, const Step& step) {
      cross(here.portId(step.port), here.portId(step.port));
    };
    if (navigator_.follow(packet_, onStep)) {
      cross(network_.portOf(destination), network_.portOf(destination));
      deliveredWeight_ += weight;
      const Cycle delays = std::reduce(delays_.begin(), delays_.end(), Cycle{0});
      latencySum_ +=
          weight *
          static_cast<double>(
              config_.latencyAlone<Cycle>(delays, packet_.hops, config_.tailCycles(flits, rates_)) +
              config_.creditStalls(flits, delays_, std::ranges::min(rates_, std::less<>())));
    }
  }

  Navigator& navigator_;
  const Network& network_;
  FabricConfig config_;
  RouteState packet_;
  PairRoutes routes_;
  /// Of the links of the last route.
  std::vector<int> delays_;
  std::vector<Rate> rates_;
  IdVector<PortId, double> busy_;
  double weight_ = 0;
  double deliveredWeight_ = 0;
  double latencySum_ = 0;
};

}  // namespace fabricsim
