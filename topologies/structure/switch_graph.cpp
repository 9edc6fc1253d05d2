#include "fabricsim/topologies/structure/switch_graph.hpp"

#include <algorithm>
#include <utility>

namespace fabricsim {

SwitchGraph::SwitchGraph(const Network& network)
    : neighbours_(network.switchCount()), nodesOn_(network.switchCount()) {
  for (const PortId port : network.switchLinks()) {
    link(network.owner(port), network.neighbour(port));
  }
  for (const NodeId node : network.nodes()) {
    ++nodesOn_[network.switchOf(node).value];
  }
  mergeParallelLinks();
}

SwitchGraph::SwitchGraph(const GraphPlan& plan)
    : neighbours_(plan.switches.size()), nodesOn_(plan.switches.size()) {
  for (const GraphPlan::Link& planned : plan.links) {
    link(planned.from, planned.to);
  }
  for (const GraphPlan::Node& node : plan.nodes) {
    ++nodesOn_[node.at.value];
  }
  mergeParallelLinks();
}

void SwitchGraph::link(SwitchId one, SwitchId other) {
  if (one != other) {
    neighbours_[one.value].push_back({other.value, 1});
    neighbours_[other.value].push_back({one.value, 1});
  }
}

void SwitchGraph::mergeParallelLinks() {
  for (std::vector<Neighbour>& list : neighbours_) {
    std::ranges::sort(list, {}, &Neighbour::vertex);
    std::vector<Neighbour> merged;
    merged.reserve(list.size());
    for (const Neighbour& neighbour : list) {
      if (!merged.empty() && merged.back().vertex == neighbour.vertex) {
        ++merged.back().links;
      } else {
        merged.push_back(neighbour);
      }
    }
    arcCount_ += merged.size();
    list = std::move(merged);
  }
}

int SwitchGraph::degree(Vertex vertex) const {
  int links = 0;
  for (const Neighbour& neighbour : neighbours_[vertex]) {
    links += neighbour.links;
  }
  return links;
}

int SwitchGraph::linksBetween(Vertex one, Vertex other) const {
  const auto found = std::ranges::lower_bound(neighbours_[one], other, {}, &Neighbour::vertex);
  return found != neighbours_[one].end() && found->vertex == other ? found->links : 0;
}

SwitchGraph::Vertex SwitchGraph::loneliest() const {
  const auto found =
      std::ranges::min_element(neighbours_, {}, [](const auto& list) { return list.size(); });
  return static_cast<Vertex>(found - neighbours_.begin());
}

}  // namespace fabricsim
