#include "fabricsim/topologies/files/attributed_graph.hpp"

#include <algorithm>

#include "fabricsim/base/plain_text.hpp"
#include "fabricsim/topologies/files/link_figures.hpp"
#include "fabricsim/topologies/files/readers.hpp"

namespace fabricsim {
namespace {

/// Removes those of that name, in any case, and returns the first value that is not empty.
std::string takeAttribute(Attributes& attributes, std::string_view name) {
  std::string value;
  std::erase_if(attributes, [&](const auto& entry) {
    const bool isNamed = canonicalName(entry.first) == name;
    value = isNamed && value.empty() ? entry.second : value;
    return isNamed;
  });
  return value;
}

/// Any attribute may say what a vertex is, such as "type" or "role".
bool says(const Attributes& attributes, const std::set<std::string>& words) {
  return std::ranges::any_of(
      attributes, [&](const auto& entry) { return words.contains(canonicalName(entry.second)); });
}

bool isSwitch(const Attributes& attributes) { return says(attributes, {"switch", "router"}); }

/// "node" may mean a host, or any vertex.
bool isHost(const Attributes& attributes, bool nodesAreHosts) {
  return !isSwitch(attributes) &&
         (says(attributes, {"host", "server", "endpoint", "terminal", "compute", "hca"}) ||
          (nodesAreHosts && says(attributes, {"node"})));
}

bool soundsLikeRateOrDelay(const std::string& name) {
  return mentionsAny(canonicalName(name),
                     {"bw", "width", "speed", "rate", "capacit", "bps", "throughput", "flits",
                      "lanes", "latenc", "delay", "rtt", "length", "distance", "cost"});
}

}  // namespace

void AttributedGraph::addAttributes(const Attributes& attributes) {
  for (const auto& [name, value] : attributes) {
    if (!value.empty() && soundsLikeRateOrDelay(name)) {
      ignored_.insert(name);
    }
  }
}

void AttributedGraph::addVertex(const std::string& id, const Attributes& attributes) {
  addAttributes(attributes);
  Listed listed;
  listed.attributes = attributes;
  const std::string name = takeAttribute(listed.attributes, "name");
  const std::string label = takeAttribute(listed.attributes, "label");
  // A label may run over several lines.
  listed.vertex.name = trim(plainText(name.empty() ? label : name));
  if (id.empty() || !vertices_.emplace(id, std::move(listed)).second) {
    throw InputError("a node needs an id of its own, but '{}' is empty or already taken", id);
  }
}

NetworkFile AttributedGraph::finish() {
  chooseHosts();
  nameVertices();
  int loops = 0;
  for (const auto& [edge, place] : edges_) {
    try {
      if (const VertexGraph::Vertex& from = end(edge.from); edge.from == edge.to) {
        ++loops;
      } else {
        graph_.addEdge(from, end(edge.to), traitsOf(edge.attributes), edge.isDirected);
      }
    } catch (const InputError& error) {
      throw InputError("{}: {}", place(), error.what());
    }
  }
  if (loops > 0) {
    builder_.note(
        fmt::format("edges from a vertex to itself ({} in this file) are left out", loops));
  }
  if (!ignored_.empty()) {
    builder_.note(
        fmt::format("these attributes are ignored, though they may give a rate, a delay or a role: "
                    "'{}'; on an edge, {}; use --hosts to say which vertices are hosts",
                    join({ignored_.begin(), ignored_.end()}, "', '"), linkFigureAdvice));
  }
  return graph_.finish();
}

void AttributedGraph::chooseHosts() {
  if (HostChoice& choice = graph_.choice(); choice.isGiven()) {
    // Ids count only where users may see them, since label 3 may well have the id 2.
    const bool byIds = distinctNames() < vertices_.size();
    for (auto& [id, listed] : vertices_) {
      listed.vertex.isHost = choice.matches(listed.vertex.name) || (byIds && choice.matches(id));
    }
    return;
  }
  const auto saysOnlyNode = [&](const std::string& id) {
    const auto found = vertices_.find(id);
    return found != vertices_.end() && isHost(found->second.attributes, true) &&
           !isHost(found->second.attributes, false);
  };
  const bool nodesAreHosts = std::ranges::none_of(edges_, [&](const auto& edge) {
    return saysOnlyNode(edge.first.from) && saysOnlyNode(edge.first.to);
  });
  if (!nodesAreHosts) {
    builder_.note(
        "vertices that say 'node' are linked to each other, so they are read as switches; use "
        "--hosts to say which vertices are hosts");
  }
  std::size_t untyped = 0;
  for (auto& [id, listed] : vertices_) {
    listed.vertex.isHost = isHost(listed.attributes, nodesAreHosts);
    untyped += isHost(listed.attributes, true) || isSwitch(listed.attributes) ? 0 : 1;
  }
  noteUntyped(untyped);
}

void AttributedGraph::noteUntyped(std::size_t untyped) {
  if (untyped == vertices_.size()) {
    for (const auto& [id, listed] : vertices_) {
      for (const auto& [name, value] : listed.attributes) {
        if (mentionsAny(canonicalName(name), {"typ", "role", "kind", "host", "switch"})) {
          ignored_.insert(name);
        }
      }
    }
  } else if (untyped > 0) {
    builder_.note(
        fmt::format("{} vertices say neither 'host' nor 'switch', and are read as switches; use "
                    "--hosts to say which vertices are hosts",
                    untyped));
  }
}

/// A host and a switch may share one.
std::size_t AttributedGraph::distinctNames() const {
  std::set<std::pair<bool, std::string>> names;
  for (const auto& [id, listed] : vertices_) {
    if (!listed.vertex.name.empty()) {
      names.emplace(listed.vertex.isHost, listed.vertex.name);
    }
  }
  return names.size();
}

/// Vertices go by their names if those tell them apart, and else by their ids.
void AttributedGraph::nameVertices() {
  const std::size_t names = distinctNames();
  if (names > 0 && names < vertices_.size()) {
    builder_.note(
        "not every vertex has a label of its own, so all vertices are named by their ids");
  }
  for (auto& [id, listed] : vertices_) {
    listed.vertex.name = names == vertices_.size() ? listed.vertex.name : id;
    if (trim(listed.vertex.name) != listed.vertex.name) {
      throw InputError("the id '{}' starts or ends with a space; remove the space", id);
    }
    graph_.add(listed.vertex);
  }
}

const VertexGraph::Vertex& AttributedGraph::end(const std::string& id) const {
  const auto found = vertices_.find(id);
  if (found == vertices_.end()) {
    throw InputError("the edge's end '{}' is no node of the graph, or is a group", id);
  }
  return found->second.vertex;
}

LinkTraits AttributedGraph::traitsOf(Attributes attributes) {
  LinkTraits traits;
  std::string latency = takeAttribute(attributes, "latency");
  if (latency = latency.empty() ? takeAttribute(attributes, "delay") : latency; !latency.empty()) {
    takeLatency(latency, traits);
  } else if (const std::string weight = takeAttribute(attributes, "weight"); !weight.empty()) {
    traits.delay = weights_.delayFor(weight);
  }
  // The Internet Topology Zoo gives a speed whole, and again as a number and a unit.
  if (!takeAttribute(attributes, "linkspeedunits").empty()) {
    takeAttribute(attributes, "linkspeed");
  }
  takeAttribute(attributes, "id");
  takeAttribute(attributes, "key");
  for (const auto& [name, value] : attributes) {
    if (!value.empty() && !takeLinkFigure(name, value, traits, builder_)) {
      ignored_.insert(name);
    }
  }
  return traits;
}

}  // namespace fabricsim
