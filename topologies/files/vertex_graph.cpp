#include "fabricsim/topologies/files/vertex_graph.hpp"

#include <algorithm>
#include <utility>

#include <fnmatch.h>

#include "fabricsim/topologies/files/likely_hosts.hpp"
#include "fabricsim/topologies/graph/name_list.hpp"

namespace fabricsim {

HostChoice::HostChoice(const ReadSettings& settings) : patterns_(settings.hosts) {}

bool HostChoice::hasPatterns() const {
  return isGiven() && !isAll() && patterns_ != std::vector<std::string>{"none"};
}

bool HostChoice::matches(const std::string& name) {
  if (!hasPatterns()) {
    return false;
  }
  bool found = false;
  for (const std::string& pattern : patterns_) {
    if (pattern == name || unquotedName(pattern) == name ||
        fnmatch(pattern.c_str(), name.c_str(), 0) == 0) {
      matched_.insert(pattern);
      found = true;
    }
  }
  return found;
}

void HostChoice::checkPatterns(PlanBuilder& builder) const {
  if (!hasPatterns()) {
    return;
  }
  if (matched_.empty()) {
    throw InputError("--hosts '{}' fits no name; a pattern must match a whole name, as in 'host*'",
                     join(patterns_, ","));
  }
  for (const std::string& pattern : patterns_) {
    if (!matched_.contains(pattern)) {
      builder.note(fmt::format("--hosts '{}' fits no name", pattern));
    }
  }
}

void VertexGraph::add(const Vertex& vertex) {
  if (vertex.isHost) {
    hosts_.try_emplace(vertex.name);
    return;
  }
  builder_.switchNamed(vertex.name);
  if (vertex.isSwitch) {
    statedSwitches_.insert(vertex.name);
  }
}

void VertexGraph::addEdge(const Vertex& from, const Vertex& to, LinkTraits traits, bool directed) {
  if (from.isHost && to.isHost) {
    if (from.name == to.name) {
      throw InputError("host {} is linked to itself; remove that link", from.name);
    }
    hostPairs_.push_back(
        {hosts_.try_emplace(from.name).first, hosts_.try_emplace(to.name).first, traits, directed});
    return;
  }
  const SwitchId at = builder_.switchNamed(from.isHost ? to.name : from.name);
  if (from.isHost || to.isHost) {
    hosts_[from.isHost ? from.name : to.name].links.push_back({at, traits, directed, from.isHost});
  } else {
    addBetweenSwitches(at, builder_.switchNamed(to.name), traits, directed);
  }
}

void VertexGraph::addBetweenSwitches(SwitchId from, SwitchId to, LinkTraits traits, bool directed) {
  if (directed) {
    arrows_.emplace_back(from.value, to.value);
  }
  if (directed && !settings_.repeatsAreParallel) {
    builder_.addArrow(from, to, traits);
  } else {
    builder_.addLink(from, to, traits);
  }
}

SwitchId VertexGraph::switchOf(Hosts::iterator host) {
  const std::string& name = host->first;
  SwitchId& own = host->second.own;
  if (own.valid()) {
    return own;
  }
  if (builder_.hasSwitch(name)) {
    throw InputError(
        "the host {} is cabled to another host, which makes it a switch, but a switch has that "
        "name already; rename one",
        name);
  }
  builder_.addForwardingHost(name);
  statedSwitches_.insert(name);
  own = builder_.switchNamed(name);
  for (const HostLink& link : std::exchange(host->second.links, {})) {
    addBetweenSwitches(link.isFromHost ? own : link.at, link.isFromHost ? link.at : own,
                       link.traits, link.directed);
  }
  return own;
}

std::vector<VertexGraph::HostLink> VertexGraph::cablesOf(const Hosts::value_type& host,
                                                         bool edgesPairUp) const {
  std::vector<HostLink> cables;
  std::multimap<std::pair<SwitchId, bool>, std::size_t> unpaired;
  for (const HostLink& link : host.second.links) {
    if (!link.isFromHost) {
      continue;
    }
    if (edgesPairUp || (link.directed && !settings_.repeatsAreParallel)) {
      unpaired.emplace(std::pair(link.at, link.directed), cables.size());
    }
    cables.push_back(link);
  }
  for (const HostLink& link : host.second.links) {
    if (link.isFromHost) {
      continue;
    }
    if (const auto twin = unpaired.extract({link.at, link.directed}); twin.empty()) {
      cables.push_back(link);
    } else if (!mergeTraits(cables[twin.mapped()].traits, link.traits)) {
      throw InputError(
          "the link of host {} is given two different latencies or rates; make them equal",
          host.first);
    }
  }
  return cables;
}

void VertexGraph::attachHosts(bool edgesPairUp) {
  int unlinked = 0;
  for (const auto& host : hosts_) {
    const std::string& name = host.first;
    const std::vector<HostLink> cables = cablesOf(host, edgesPairUp);
    unlinked += cables.empty() && !host.second.own.valid() ? 1 : 0;
    // An export writes the links of one host as "name/1" and "name/2".
    const std::size_t slash = name.rfind('/');
    const bool isPort = slash != std::string::npos && toInteger(name.substr(slash + 1));
    for (std::size_t index = 0; index < cables.size(); ++index) {
      builder_.addNode({.name = cables.size() > 1 ? fmt::format("{}/{}", name, index + 1) : name,
                        .at = cables[index].at,
                        .traits = cables[index].traits,
                        .host = cables.size() > 1 ? name : name.substr(0, isPort ? slash : 0)});
    }
  }
  if (unlinked > 0) {
    builder_.note(fmt::format("hosts without a link ({} in this file) are left out", unlinked));
  }
}

void VertexGraph::noteOneWayEdges() {
  std::ranges::sort(arrows_);
  const auto count = [&](std::uint32_t from, std::uint32_t to) {
    const auto [first, last] =
        std::equal_range(arrows_.begin(), arrows_.end(), std::pair(from, to));
    return last - first;
  };
  for (const auto& [from, to] : arrows_) {
    if (count(from, to) > count(to, from)) {
      noteOneWayEdge(builder_.nameOf(SwitchId(from)), builder_.nameOf(SwitchId(to)));
      return;
    }
  }
  for (const auto& [name, host] : hosts_) {
    std::map<SwitchId, int> surplus;
    for (const HostLink& link : host.links) {
      surplus[link.at] += static_cast<int>(link.directed) * (link.isFromHost ? 1 : -1);
    }
    const auto odd = std::ranges::find_if(surplus, [](const auto& at) { return at.second != 0; });
    if (odd != surplus.end()) {
      const std::string& far = builder_.nameOf(odd->first);
      odd->second > 0 ? noteOneWayEdge(name, far) : noteOneWayEdge(far, name);
      return;
    }
  }
}

void VertexGraph::noteOneWayEdge(std::string_view from, std::string_view to) {
  builder_.note(
      fmt::format("some directed edges have no reverse, such as that from {} to {}; each still "
                  "becomes a link that works in both directions",
                  from, to));
}

NetworkFile VertexGraph::finish() {
  choice_.checkPatterns(builder_);
  for (const HostPair& pair : std::exchange(hostPairs_, {})) {
    const SwitchId from = switchOf(pair.from);
    addBetweenSwitches(from, switchOf(pair.to), pair.traits, pair.directed);
  }
  noteOneWayEdges();
  const PlanBuilder::Repeats repeats = builder_.chooseRepeats(settings_);
  attachHosts(repeats != PlanBuilder::Repeats::Parallel);
  if (hosts_.empty()) {
    builder_.addNodeToEachSwitch();
  }
  NetworkFile file = builder_.finish(repeats);
  if (!choice_.isGiven() && !settings_.isTrusted) {
    rejectLikelyHosts(file.plan, statedSwitches_);
  }
  return file;
}

}  // namespace fabricsim
