#include "fabricsim/sim/load/route_meter.hpp"

#include <numeric>
#include <span>

namespace fabricsim {

void RouteMeter::addOnRails(NodeId source, NodeId destination, int flits, double weight) {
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
      navigator_.startWithChoice(nextPacket(), source, destination, choice);
      measure(flits, share);
    }
  }
}

/// Such a router delivers all of a pair's packets, or drops them at the first switch.
void RouteMeter::addSprayed(NodeId source, NodeId destination, int flits, double weight) {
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
double RouteMeter::stallsOnOneRoute(NodeId source, NodeId destination, int flits, Rate rate) {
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

void RouteMeter::measure(int flits, double weight) {
  Walk& walk = walks_[waiting_++];
  walk.flits = flits;
  walk.weight = weight;
  walk.progress = navigator_.setOut(walk.packet);
  walk.links.assign(1, walk.progress.entry);
  if (waiting_ == walks_.size()) {
    finishWalks();
  }
}

[[gnu::flatten]] void RouteMeter::finishWalks() {
  const std::span walks = std::span(walks_).first(std::exchange(waiting_, 0));
  for (bool anyMoves = true; std::exchange(anyMoves, false);) {
    for (Walk& walk : walks) {
      if (walk.progress.at.valid()) {
        navigator_.advance(walk.packet, walk.progress,
                           [&](const SwitchView& here, const Step& step) {
                             walk.links.push_back(here.portId(step.port));
                           });
      }
      if (walk.progress.at.valid()) {
        navigator_.prefetchFor(walk.progress.at, walk.progress.entry, walk.packet);
        anyMoves = true;
      }
    }
  }
  std::ranges::for_each(walks, [&](Walk& walk) { count(walk); });
}

void RouteMeter::count(Walk& walk) {
  const double flits = walk.weight * walk.flits;
  busy_[network_.channelFrom(walk.packet.source)] += cyclesOn(walk.links.front(), flits);
  weight_ += walk.weight;
  if (walk.progress.hasArrived) {
    walk.links.push_back(network_.portOf(walk.packet.destination));
    deliveredWeight_ += walk.weight;
    latencySum_ += walk.weight * static_cast<double>(latencyOver(walk.links, walk.flits));
  }
  for (const PortId link : std::span(walk.links).subspan(1)) {
    busy_[link] += cyclesOn(link, flits);
  }
}

double RouteMeter::cyclesOn(PortId link, double flits) const {
  if (linksAreAlike_) {
    return flits;
  }
  const Rate rate = config_.rateAt(network_, link);
  return flits * rate.cycles / rate.flits;
}

/// Where all links are alike, it depends only on their number.
Cycle RouteMeter::latencyOver(const std::vector<PortId>& links, int flits) {
  latencies_.resize(std::max(latencies_.size(), links.size() + 1));
  auto& [knownFlits, latency] = latencies_[links.size()];
  if (std::exchange(knownFlits, flits) != flits || !linksAreAlike_) {
    delays_.clear();
    rates_.clear();
    for (const PortId link : links) {
      delays_.push_back(config_.delayOf(network_.traits(link)));
      rates_.push_back(config_.rateAt(network_, link));
    }
    latency = config_.latencyAlone<Cycle>(std::reduce(delays_.begin(), delays_.end(), Cycle{0}),
                                          std::ssize(links) - nodeLinksInPath,
                                          config_.tailCycles(flits, rates_)) +
              config_.creditStalls(flits, delays_, std::ranges::min(rates_, std::less<>()));
  }
  return latency;
}

}  // namespace fabricsim
