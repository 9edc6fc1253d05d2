#include "fabricsim/scenarios/studies/export/simgrid_platform.hpp"

#include <algorithm>
#include <map>

#include "fabricsim/base/plain_text.hpp"
#include "fabricsim/base/units.hpp"
#include "fabricsim/faults/reachability.hpp"
#include "fabricsim/topologies/graph/real_links.hpp"

namespace fabricsim {
namespace {

/// About 50 bytes of XML each.
constexpr std::uint32_t maxRouteLinks = 1U << 24;

void checkRouteLinks(double links, const Topology& topology) {
  if (links > maxRouteLinks) {
    throw InputError(
        "the routes of all pairs in {} have at least {:.0f} links, and the limit for a SimGrid "
        "platform is {}; choose a smaller network",
        topology.name(), links, maxRouteLinks);
  }
}

std::string property(std::string_view id, std::string_view value) {
  return fmt::format(R"(<prop id="{}" value="{}"/>)", id, xmlText(value));
}

}  // namespace

void PlatformSettings::declare(OptionSet& options) {
  options.add("bandwidth",
              "For SimGrid: the speed of a link that has none in the network's file, as in 100Gbps",
              bandwidth, bytesPerSecond());
  declareWithoutBandwidth(options);
}

void PlatformSettings::declareWithoutBandwidth(OptionSet& options) {
  options.add("latency",
              "For SimGrid: the latency of a link, which is multiplied by any delay in cycles that "
              "the link has",
              latency, seconds());
  options.add("host-speed", "For SimGrid: the speed of each host in flops per second, as in 1Gf",
              hostSpeed, flopsPerSecond());
  options.add("lost-pairs", "For SimGrid: what to do if the router loses pairs of live nodes",
              dropsNodes, oneOf<bool>({{"refuse", false}, {"drop-nodes", true}}));
}

void SimGridPlatform::checkSize(const Topology& topology) {
  const double nodes = topology.size().nodes;
  const double pairs = nodes * (nodes - 1);
  // The distances of a large file take seconds to find, so they come second.
  checkRouteLinks(pairs * nodeLinksInPath, topology);
  checkRouteLinks(pairs * (nodeLinksInPath + topology.meanHops().value_or(0)), topology);
}

SimGridPlatform::SimGridPlatform(Navigator navigator, const PlatformSettings& settings)
    : navigator_(std::move(navigator)), settings_(settings) {
  for (const NodeId node : navigator_.network().nodes()) {
    if (!navigator_.faults().nodeCutOff(node)) {
      hosts_.push_back(node);
    }
  }
  dropNodes(findLostPairs());
  nameLinks();
}

SimGridPlatform::LostPairs SimGridPlatform::findLostPairs() {
  const Topology& topology = navigator_.network().topology();
  const Reachability reachability(navigator_.faults());
  LostPairs lost(navigator_.network().nodeCount());
  std::uint64_t lostCount = 0;
  std::uint64_t partitioned = 0;
  std::string example;
  double links = 0;
  RouteState packet;
  for (const NodeId source : hosts_) {
    for (const NodeId destination : hosts_) {
      if (navigator_.walk(packet, source, destination, [](const SwitchView&, const Step&) {})) {
        links += source == destination ? 0 : packet.hops + nodeLinksInPath;
        continue;
      }
      lost[source].push_back(destination);
      lost[destination].push_back(source);
      partitioned += reachability.reasonForLoss(source, destination) == Outcome::Partition ? 1 : 0;
      if (lostCount++ == 0) {
        example = fmt::format("{} to {}", topology.nameOf(source), topology.nameOf(destination));
      }
    }
    checkRouteLinks(links, topology);
  }
  if (lostCount > 0 && !settings_.dropsNodes) {
    throw InputError(
        "router '{}' loses {} pairs of live nodes, such as {}, and SimGrid needs a route for each; "
        "{} --lost-pairs drop-nodes to leave nodes out",
        navigator_.routerName(), lostCount, example,
        partitioned > 0 ? fmt::format("{} have no path at all, so give", partitioned)
                        : "give --router optimal, which delivers them all, or");
  }
  return lost;
}

/// The fewest nodes are hard to find, so it takes whichever is in the most lost pairs, and again.
void SimGridPlatform::dropNodes(const LostPairs& lost) {
  IdVector<NodeId, std::size_t> losses(lost.size());
  std::ranges::transform(lost, losses.begin(), &std::vector<NodeId>::size);
  while (!hosts_.empty()) {
    const auto worst =
        std::ranges::max_element(hosts_, {}, [&](NodeId node) { return losses[node]; });
    if (losses[*worst] == 0) {
      break;
    }
    for (const NodeId partner : lost[*worst]) {
      --losses[partner];
    }
    dropped_.push_back(*worst);
    hosts_.erase(worst);
  }
  std::sort(dropped_.begin(), dropped_.end());
}

/// Ids hold only numbers, since a hostfile has no way to quote a name.
std::string SimGridPlatform::hostId(NodeId node) const {
  return fmt::format("node-{}", navigator_.network().topology().numberOf(node));
}

void SimGridPlatform::nameLinks() {
  const Network& network = navigator_.network();
  linkIds_.resize(network.portCount());
  for (const NodeId node : hosts_) {
    int count = 0;
    for (const NodeId rail : network.railsOf(node)) {
      linkIds_[network.portOf(rail)] =
          hostId(node) + (count++ > 0 ? fmt::format("-link.{}", count) : "-link");
    }
  }
  std::map<std::string, int> uses;
  for (const PortId port : network.switchLinks()) {
    std::string id = fmt::format("link-{}-{}", network.topology().numberOf(network.owner(port)),
                                 network.topology().numberOf(network.neighbour(port)));
    const int use = ++uses[id];
    id += use > 1 ? fmt::format(".{}", use) : "";
    linkIds_[port] = id;
    linkIds_[network.peer(port)] = id;
  }
}

std::string SimGridPlatform::linkElement(PortId port) const {
  const LinkTraits traits = navigator_.network().traits(port);
  return fmt::format(
      "<link id=\"{}\" bandwidth=\"{:.12g}Bps\" latency=\"{:.12g}s\" "
      "sharing_policy=\"SPLITDUPLEX\"/>\n",
      linkIds_[port],
      traits.gbps > 0 ? asWritten(traits.gbps) * bytesPerSecondInGbps
                      : settings_.bandwidth * traits.rate().value(),
      traits.nanoseconds > 0 ? asWritten(traits.nanoseconds) / 1e9
                             : settings_.latency * std::max<int>(traits.delay, 1));
}

std::string SimGridPlatform::routesFrom(NodeId source) {
  const Network& network = navigator_.network();
  std::string text;
  // UP leads away from a node, or from the lower of two switches.
  const auto cross = [&](PortId port, bool up) {
    text +=
        fmt::format(R"(<link_ctn id="{}" direction="{}"/>)", linkIds_[port], up ? "UP" : "DOWN");
  };
  RouteState packet;
  for (const NodeId destination : hosts_) {
    if (destination == source) {
      continue;
    }
    text += fmt::format(R"(<route src="{}" dst="{}" symmetrical="NO">)", hostId(source),
                        hostId(destination));
    navigator_.start(packet, source, destination, 0);
    cross(network.portOf(packet.source), true);
    navigator_.follow(packet, [&](const SwitchView& here, const Step& step) {
      const PortId port = here.portId(step.port);
      cross(port, port < network.peer(port));
    });
    cross(network.portOf(packet.destination), false);
    text += "</route>\n";
  }
  return text;
}

void SimGridPlatform::writeXml(const std::function<void(std::string_view)>& write) {
  const Network& network = navigator_.network();
  write(
      fmt::format("<?xml version=\"1.0\"?>\n"
                  "<!DOCTYPE platform SYSTEM \"https://simgrid.org/simgrid.dtd\">\n"
                  "<platform version=\"4.1\">\n"
                  "<zone id=\"fabric\" routing=\"Full\">\n{}\n{}\n",
                  property("topology", network.topology().name()),
                  property("router", navigator_.routerName())));
  for (const NodeId node : hosts_) {
    write(fmt::format("<host id=\"{}\" speed=\"{:.12g}f\">{}</host>\n", hostId(node),
                      settings_.hostSpeed, property("name", network.topology().nameOf(node))));
    for (const NodeId rail : network.railsOf(node)) {
      write(navigator_.faults().railCutOff(rail) ? "" : linkElement(network.portOf(rail)));
    }
  }
  for (const PortId port : network.switchLinks()) {
    if (navigator_.faults().open(port)) {
      write(linkElement(port));
    }
  }
  for (const NodeId source : hosts_) {
    write(routesFrom(source));
  }
  write("</zone>\n</platform>\n");
}

std::string SimGridPlatform::hostfile() const {
  std::string text;
  for (const NodeId node : hosts_) {
    text += hostId(node) + '\n';
  }
  return text;
}

}  // namespace fabricsim
