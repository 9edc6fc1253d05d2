#include "fabricsim/topologies/files/vertex_graph.hpp"

#include <algorithm>

#include <fnmatch.h>

namespace fabricsim {
namespace {

void noteLikelyHosts(NetworkFile& file) {
  const auto soundsLikeHost = [](const GraphPlan::Switch& part) {
    const std::string name = canonicalName(part.name);
    return name.starts_with("host") || name.starts_with("server") || name.starts_with("node");
  };
  const auto& switches = file.plan.switches;
  const auto host = std::ranges::find_if(switches, soundsLikeHost);
  if (host != switches.end() && !std::ranges::all_of(switches, soundsLikeHost)) {
    file.notes.push_back(
        fmt::format("'{}' is read as a switch with one node, like every other vertex; name the "
                    "hosts as in --hosts 'host*', or give --hosts none to stop this note",
                    host->name));
  }
}

}  // namespace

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
    if (pattern == name || fnmatch(pattern.c_str(), name.c_str(), 0) == 0) {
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
  } else {
    builder_.switchNamed(vertex.name);
  }
}

void VertexGraph::addEdge(const Vertex& from, const Vertex& to, LinkTraits traits, bool directed) {
  if (from.isHost && to.isHost) {
    throw InputError(
        "it joins two hosts, {} and {}, and a host must be on a switch; --hosts says which "
        "vertices are hosts",
        from.name, to.name);
  }
  if (directed) {
    arrows_.emplace(from.name, from.isHost, to.name, to.isHost);
  }
  const SwitchId at = builder_.switchNamed(from.isHost ? to.name : from.name);
  if (from.isHost) {
    hosts_[from.name].outward.push_back({{from.name, at, traits}, directed});
  } else if (to.isHost) {
    hosts_[to.name].inward.push_back({{to.name, at, traits}, directed});
  } else if (directed && !settings_.repeatsAreParallel) {
    builder_.addArrow(at, builder_.switchNamed(to.name), traits);
  } else {
    builder_.addLink(at, builder_.switchNamed(to.name), traits);
  }
}

std::vector<GraphPlan::Node> VertexGraph::cablesOf(const Host& host, bool edgesPairUp) const {
  std::vector<GraphPlan::Node> cables;
  std::multimap<std::pair<SwitchId, bool>, std::size_t> unpaired;
  for (const auto& [node, directed] : host.outward) {
    if (edgesPairUp || (directed && !settings_.repeatsAreParallel)) {
      unpaired.emplace(std::pair(node.at, directed), cables.size());
    }
    cables.push_back(node);
  }
  for (const auto& [node, directed] : host.inward) {
    if (const auto twin = unpaired.extract({node.at, directed}); twin.empty()) {
      cables.push_back(node);
    } else if (!mergeTraits(cables[twin.mapped()].traits, node.traits)) {
      throw InputError(
          "the link of host {} is given two different latencies or rates; make them equal",
          node.name);
    }
  }
  return cables;
}

void VertexGraph::attachHosts(bool edgesPairUp) {
  int unlinked = 0;
  for (const auto& [name, host] : hosts_) {
    std::vector<GraphPlan::Node> cables = cablesOf(host, edgesPairUp);
    unlinked += cables.empty() ? 1 : 0;
    for (std::size_t index = 0; index < cables.size(); ++index) {
      // An export writes the links of one host as "name/1" and "name/2".
      const std::size_t slash = name.rfind('/');
      const bool isPort = slash != std::string::npos && toInteger(name.substr(slash + 1));
      cables[index].host = cables.size() > 1 ? name : name.substr(0, isPort ? slash : 0);
      cables[index].name += cables.size() > 1 ? fmt::format("/{}", index + 1) : "";
      builder_.addNode(cables[index]);
    }
  }
  if (unlinked > 0) {
    builder_.note(fmt::format("hosts without a link ({} in this file) are left out", unlinked));
  }
}

void VertexGraph::noteOneWayEdges() {
  for (auto arrow = arrows_.begin(); arrow != arrows_.end(); arrow = arrows_.upper_bound(*arrow)) {
    const auto& [from, fromHost, to, toHost] = *arrow;
    if (arrows_.count(*arrow) > arrows_.count({to, toHost, from, fromHost})) {
      builder_.note(
          fmt::format("some directed edges have no reverse, such as that from {} to {}; each still "
                      "becomes a link that works in both directions",
                      from, to));
      return;
    }
  }
}

NetworkFile VertexGraph::finish() {
  choice_.checkPatterns(builder_);
  noteOneWayEdges();
  const PlanBuilder::Repeats repeats = builder_.chooseRepeats(settings_);
  attachHosts(repeats != PlanBuilder::Repeats::Parallel);
  if (hosts_.empty()) {
    builder_.addNodeToEachSwitch();
  }
  NetworkFile file = builder_.finish(repeats);
  if (hosts_.empty() && !choice_.isGiven()) {
    noteLikelyHosts(file);
  }
  return file;
}

}  // namespace fabricsim
