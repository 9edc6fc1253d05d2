#include "fabricsim/sim/load/route_bounds.hpp"

#include <array>
#include <cmath>
#include <map>

#include "fabricsim/sim/load/route_meter.hpp"

namespace fabricsim {
namespace {

/// `flits` is what each sender has sent while the busiest channel was held for `busy` cycles.
RouteBounds boundsFrom(const RouteMeter& meter, double flits, double busy, BoundMethod method) {
  return {meter.meanLatency(), busy > 0 ? std::optional(flits / busy) : std::nullopt,
          meter.deliveredShare(), method};
}

/// The senders whose flows one walk stands for: those with like links to one switch, where the
/// router and the traffic allow. Empty where they do not.
std::vector<std::vector<NodeId>> sendersAlike(const Navigator& navigator, const Traffic& traffic,
                                              const std::vector<NodeId>& senders) {
  const Network& network = navigator.network();
  if (!navigator.traits().ignoresSourceNode || !traffic.isUniform() || network.joinsHosts()) {
    return {};
  }
  std::map<std::pair<SwitchId, LinkTraits>, std::size_t> places;
  std::vector<std::vector<NodeId>> groups;
  for (const NodeId node : senders) {
    const std::pair kind(network.switchOf(node), network.traits(network.portOf(node)));
    const std::size_t place = places.try_emplace(kind, groups.size()).first->second;
    groups.resize(places.size());
    groups[place].push_back(node);
  }
  return groups;
}

RouteBounds exactBounds(Navigator& navigator, const FabricConfig& config, const Traffic& traffic,
                        const std::vector<NodeId>& senders) {
  RouteMeter meter(navigator, config);
  const std::vector<std::vector<NodeId>> groups = sendersAlike(navigator, traffic, senders);
  for (const std::vector<NodeId>& sources : groups) {
    for (const NodeId destination : senders) {
      meter.addFromAll(sources, destination, config.packetFlits,
                       1.0 / static_cast<double>(senders.size() - 1));
    }
    meter.shareOutSending(sources);
  }
  if (groups.empty()) {
    for (const NodeId source : senders) {
      for (const Flow& flow : traffic.flowsFrom(source)) {
        meter.add(source, flow.destination, config.packetFlits,
                  flow.share * traffic.intensity(source));
      }
    }
  }
  const double busiest = std::ranges::max(meter.busy());
  RouteBounds bounds = boundsFrom(meter, config.packetFlits, busiest, BoundMethod::Exact);
  for (const PortId channel : IdRange<PortId>(navigator.network().channelCount())) {
    if (meter.busy()[channel] > busiest * (1 - 1e-9)) {
      bounds.bottlenecks.push_back(channel);
    }
  }
  return bounds;
}

/// The largest of many noisy counts is too large. So one sample picks the busiest channel, and a
/// second one measures it.
RouteBounds sampledBounds(Navigator& navigator, const FabricConfig& config, const Traffic& traffic,
                          const std::vector<NodeId>& senders, RandomStream random, double rounds) {
  const auto sample = [&] {
    RouteMeter meter(navigator, config);
    const auto addPacketsOf = [&](NodeId source) {
      for (std::uint64_t round = 0; round < static_cast<std::uint64_t>(rounds); ++round) {
        const NodeId destination = traffic.draw(source, random);
        if (navigator.traits().draws) {
          meter.addOne(
              {source, destination, 0, config.packetFlits, 0, static_cast<std::uint32_t>(random())},
              traffic.intensity(source) / rounds);
        } else {
          meter.add(source, destination, config.packetFlits, traffic.intensity(source) / rounds);
        }
      }
    };
    meter.inBatches([&] { std::ranges::for_each(senders, addPacketsOf); });
    return meter;
  };
  const std::vector<double> first = sample().busy();
  const RouteMeter second = sample();
  PortId busiest(static_cast<std::uint32_t>(std::ranges::max_element(first) - first.begin()));
  for (const NodeId source : senders) {
    const PortId channel = navigator.network().channelFrom(source);  // No noise here.
    busiest = second.busy()[channel] > second.busy()[busiest] ? channel : busiest;
  }
  RouteBounds bounds =
      boundsFrom(second, config.packetFlits, second.busy()[busiest], BoundMethod::Sampled);
  bounds.bottlenecks = {busiest};
  return bounds;
}

/// For walking all routes of all flows.
double hopsToWalk(Navigator& navigator, const Traffic& traffic, const std::vector<NodeId>& senders,
                  double hopsInRound) {
  const auto flows = static_cast<double>(traffic.flowsFrom(senders[0]).size());
  if (!navigator.traits().draws) {
    const std::size_t groups = sendersAlike(navigator, traffic, senders).size();
    return hopsInRound * (groups > 0 ? static_cast<double>(groups) : flows);
  }
  // The flows between two switches share one search for a sprayed packet's routes.
  const Network& network = navigator.network();
  const double searches = navigator.traits().sprays
                              ? std::min(flows, static_cast<double>(network.switchCount()))
                              : flows;
  return static_cast<double>(senders.size()) * searches *
         effortOfRoutes(navigator, liveNodes(navigator.faults())).hops;
}

/// The cycles for which the sample's flows hold the busiest channel between switches.
double busiestInSample(Navigator& navigator, const FabricConfig& config,
                       const UniformSample& sample) {
  const Network& network = navigator.network();
  RouteMeter meter(navigator, config);
  for (const auto& [source, destination, weight] : sample.flows) {
    meter.add(source, destination, config.packetFlits, weight);
  }
  struct Set {
    double busy = 0;
    double channels = 0;
  };
  std::map<std::pair<int, int>, Set> byLevels;
  double busiest = 0;
  for (const PortId port : network.ports()) {
    if (const SwitchId to = network.neighbour(port); to.valid() && sample.levelOf) {
      Set& set = byLevels[{sample.levelOf(network.owner(port)), sample.levelOf(to)}];
      set.busy += meter.busy()[port];
      ++set.channels;
    } else if (to.valid()) {
      busiest = std::max(busiest, meter.busy()[port]);
    }
  }
  for (const auto& [levels, set] : byLevels) {
    busiest = std::max(busiest, set.busy / set.channels);
  }
  return busiest;
}

std::optional<RouteBounds> symmetricBounds(Navigator& navigator, const FabricConfig& config,
                                           double hopBudget) {
  const Topology& topology = navigator.network().topology();
  const std::optional<UniformSample> sample = topology.uniformSample(hopBudget);
  if (!sample) {
    return std::nullopt;
  }
  const double busiest = busiestInSample(navigator, config, *sample);
  // A node link is full at load 1.
  // All links are alike, so a packet stalls as much on the shortest route as on any.
  const auto stalls = static_cast<double>(
      config.creditStalls(config.packetFlits, std::vector(nodeLinksInPath, config.linkDelay)));
  return RouteBounds{config.loneLatency(topology.meanHops().value_or(0)) + stalls,
                     std::min(1.0, config.packetFlits / busiest), 1, BoundMethod::Symmetry};
}

}  // namespace

std::string_view boundMethodName(BoundMethod method) {
  constexpr std::array names{"exact", "symmetry", "sampled"};
  return names.at(static_cast<std::size_t>(method));
}

RouteBounds boundsOf(Navigator& navigator, const FabricConfig& config, const Traffic& traffic,
                     RandomStream random, double hopBudget, bool prefersSymmetry) {
  const std::vector<NodeId> senders = sendersOf(traffic, navigator.network());
  if (senders.empty()) {
    return {};
  }
  const double hopsInRound = static_cast<double>(senders.size()) *
                             (navigator.network().topology().meanHops().value_or(0) + 1);
  const double hopsInAll = hopsToWalk(navigator, traffic, senders, hopsInRound);

  // Symmetry is exact too, so it takes over long before the budget is spent.
  std::optional<RouteBounds> bounds;
  if (hopsInAll > hopBudget / (prefersSymmetry ? 100 : 1) && traffic.isUniform() &&
      navigator.traits().takesStandardPaths && config.nodeLinkWidth.value_or(1) == 1) {
    bounds = symmetricBounds(navigator, config, hopBudget);
  }
  if (!bounds) {
    const double rounds = std::ceil(hopBudget / 2 / hopsInRound);
    bounds = hopsInAll <= 2 * rounds * hopsInRound
                 ? exactBounds(navigator, config, traffic, senders)
                 : sampledBounds(navigator, config, traffic, senders, random, rounds);
  }
  if (navigator.traits().dependsOnLoad()) {
    bounds->throughput.reset();
    bounds->bottlenecks.clear();
  }
  return *bounds;
}

RouteBounds boundsOf(Navigator& navigator, const FabricConfig& config, const Trace& trace) {
  RouteMeter meter(navigator, config);
  double flits = 0;
  for (const PacketOrder& order : liveTrace(trace, navigator.faults())) {
    meter.addOne(order, 1);
    flits += order.flits;
  }
  const auto nodes = static_cast<double>(liveNodes(navigator.faults()).size());
  const double busiest = navigator.traits().dependsOnLoad() ? 0 : std::ranges::max(meter.busy());
  return boundsFrom(meter, flits / nodes, busiest, BoundMethod::Exact);
}

}  // namespace fabricsim
