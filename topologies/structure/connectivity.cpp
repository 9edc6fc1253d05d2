#include "fabricsim/topologies/structure/connectivity.hpp"

#include <algorithm>
#include <iterator>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/biconnected_components.hpp>
#include <boost/graph/bipartite.hpp>
#include <boost/graph/boykov_kolmogorov_max_flow.hpp>
#include <boost/graph/connected_components.hpp>

namespace fabricsim {
namespace {

using Vertex = SwitchGraph::Vertex;
using PlainGraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;

/// A flow for each switch, each of which sets up every arc: some seconds of work.
constexpr double maxFlowSteps = 1e9;

/// Counts the paths between two switches that share no link, or no other switch.
class CutMeter {
 public:
  enum class Cuts { Links, Switches };

  CutMeter(const SwitchGraph& graph, Cuts cuts)
      : exits_(cuts == Cuts::Switches ? graph.size() : 0), flows_(graph.size() + exits_) {
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
      for (const auto [other, links] : graph.neighbours(vertex)) {
        if (cuts == Cuts::Switches) {
          addArcs(exits_ + vertex, other, 1, 0);
        } else if (vertex < other) {
          addArcs(vertex, other, links, links);
        }
      }
      if (cuts == Cuts::Switches) {
        addArcs(vertex, exits_ + vertex, 1, 0);
      }
    }
  }

  int between(Vertex from, Vertex to) {
    return boost::boykov_kolmogorov_max_flow(flows_, get(&Arc::capacity, flows_),
                                             get(&Arc::left, flows_), get(&Arc::back, flows_),
                                             get(boost::vertex_index, flows_), exits_ + from, to);
  }

 private:
  struct Arc {
    int capacity = 0;
    int left = 0;
    boost::adjacency_list_traits<boost::vecS, boost::vecS, boost::directedS>::edge_descriptor back;
  };

  void addArcs(Vertex tail, Vertex head, int forth, int back) {
    const auto arc = add_edge(tail, head, Arc{forth}, flows_).first;
    flows_[arc].back = add_edge(head, tail, Arc{back, 0, arc}, flows_).first;
  }

  /// To bound its flow a switch is split in two, and its exit lies this far behind its entrance.
  Vertex exits_;
  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, Arc> flows_;
};

/// The least cut between `root` and any other switch, if it is below `least`. A switch needs no
/// flow if `least` ways lead from it to those that no smaller cut parts from the root.
int leastCutFrom(Vertex root, int least, const SwitchGraph& graph, CutMeter& meter,
                 CutMeter::Cuts cuts) {
  const bool cutsLinks = cuts == CutMeter::Cuts::Links;
  std::vector<bool> tied(graph.size());
  tied[root] = true;
  for (const auto [vertex, links] : graph.neighbours(root)) {
    tied[vertex] = !cutsLinks;
  }
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    int ways = 0;
    for (const auto [other, links] : graph.neighbours(vertex)) {
      if (tied[other]) {
        ways += cutsLinks ? links : 1;
      }
    }
    if (!tied[vertex] && ways < least) {
      least = std::min(least, meter.between(root, vertex));
    }
    tied[vertex] = true;
  }
  return least;
}

bool affordsFlows(const SwitchGraph& graph, double more) {
  return (graph.size() + more) * static_cast<double>(graph.arcCount()) <= maxFlowSteps;
}

/// A least cut either spares a given switch and parts it from another, or takes it and parts two
/// of its neighbours (Esfahanian and Hakimi).
std::optional<int> vertexConnectivity(const SwitchGraph& graph, const PlainGraph& plain) {
  std::vector<std::size_t> cutVertices;
  boost::articulation_points(plain, std::back_inserter(cutVertices));
  if (!cutVertices.empty()) {
    return 1;
  }
  const Vertex root = graph.loneliest();
  const std::vector<SwitchGraph::Neighbour>& around = graph.neighbours(root);
  int least = static_cast<int>(around.size());
  if (least <= 2 || around.size() + 1 == graph.size()) {
    return least;
  }
  if (!affordsFlows(graph, least * (least - 1.0) / 2)) {
    return std::nullopt;
  }
  CutMeter meter(graph, CutMeter::Cuts::Switches);
  least = leastCutFrom(root, least, graph, meter, CutMeter::Cuts::Switches);
  for (auto one = around.begin(); one != around.end(); ++one) {
    for (auto other = around.begin(); other != one; ++other) {
      if (graph.linksBetween(one->vertex, other->vertex) == 0) {
        least = std::min(least, meter.between(one->vertex, other->vertex));
      }
    }
  }
  return least;
}

/// It lies between the vertex connectivity and the least degree.
std::optional<int> edgeConnectivity(const SwitchGraph& graph, const Structure& known) {
  if (known.vertexConnectivity == known.minDegree) {
    return known.minDegree;
  }
  if (!affordsFlows(graph, 0)) {
    return std::nullopt;
  }
  CutMeter meter(graph, CutMeter::Cuts::Links);
  return leastCutFrom(0, known.minDegree, graph, meter, CutMeter::Cuts::Links);
}

void colour(const PlainGraph& plain, Structure& structure) {
  std::vector<boost::default_color_type> colours(num_vertices(plain));
  const auto indices = get(boost::vertex_index, plain);
  structure.bipartite = boost::is_bipartite(
      plain, indices, boost::make_iterator_property_map(colours.begin(), indices));
  if (!structure.bipartite || colours.size() % 2 == 1) {
    structure.balanced = false;
  } else if (structure.components == 1) {  // Else there is no one colouring.
    structure.balanced = 2 * std::ranges::count(colours, colours.front()) == std::ssize(colours);
  }
}

PlainGraph plainGraphOf(const SwitchGraph& graph) {
  PlainGraph plain(graph.size());
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    for (const auto [other, links] : graph.neighbours(vertex)) {
      if (vertex < other) {
        add_edge(vertex, other, plain);
      }
    }
  }
  return plain;
}

std::uint32_t componentCount(const PlainGraph& plain) {
  std::vector<std::uint32_t> components(num_vertices(plain));
  return boost::connected_components(plain, components.data());
}

}  // namespace

std::uint32_t componentCount(const SwitchGraph& graph) {
  return componentCount(plainGraphOf(graph));
}

Structure connectivityOf(const SwitchGraph& graph) {
  const PlainGraph plain = plainGraphOf(graph);
  Structure structure{.components = componentCount(plain), .minDegree = graph.degree(0)};
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    structure.minDegree = std::min(structure.minDegree, graph.degree(vertex));
    structure.maxDegree = std::max(structure.maxDegree, graph.degree(vertex));
  }
  colour(plain, structure);

  const bool isConnected = structure.components == 1;
  structure.vertexConnectivity = isConnected ? vertexConnectivity(graph, plain) : 0;
  structure.edgeConnectivity = isConnected ? edgeConnectivity(graph, structure) : 0;
  return structure;
}

}  // namespace fabricsim
