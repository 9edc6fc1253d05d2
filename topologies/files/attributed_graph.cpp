#include "fabricsim/topologies/files/attributed_graph.hpp"

#include <algorithm>
#include <array>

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

/// A note needs only a few.
void remember(std::set<std::string>& names, const std::string& name) {
  constexpr std::size_t maxNames = 30;
  if (names.size() < maxNames) {
    names.insert(name);
  }
}

bool soundsLikeRateOrDelay(const std::string& name) {
  return mentionsAny(canonicalName(name),
                     {"bw", "width", "speed", "rate", "capacit", "bps", "throughput", "flits",
                      "lanes", "latenc", "delay", "rtt", "length", "distance", "cost"});
}

}  // namespace

AttributedGraph::Role AttributedGraph::roleIn(const Attributes& attributes) {
  static const std::array<std::pair<Role, std::set<std::string>>, 3> roles{
      {{Role::Switch, {"switch", "router"}},
       {Role::Host, {"host", "server", "endpoint", "terminal", "compute", "hca"}},
       {Role::Node, {"node"}}}};
  for (const auto& [role, words] : roles) {
    if (says(attributes, words)) {
      return role;
    }
  }
  return Role::Open;
}

void AttributedGraph::tally(const Attributes& attributes) {
  for (const auto& [name, value] : attributes) {
    tally_.addText(name.size() + value.size() + 1);
  }
}

void AttributedGraph::addAttributes(const Attributes& attributes) {
  tally(attributes);
  for (const auto& [name, value] : attributes) {
    if (!value.empty() && soundsLikeRateOrDelay(name)) {
      remember(ignored_, name);
    }
  }
}

void AttributedGraph::addVertex(const std::string& id, Attributes attributes) {
  tally_.addDevices(1);
  addAttributes(attributes);
  const std::string name = takeAttribute(attributes, "name");
  const std::string label = takeAttribute(attributes, "label");
  for (const auto& [key, value] : attributes) {
    if (mentionsAny(canonicalName(key), {"typ", "role", "kind", "host", "switch"})) {
      remember(likelyRoles_, key);
    }
  }
  Listed listed;
  listed.role = roleIn(attributes);
  // A label may run over several lines.
  listed.vertex.name = trim(plainText(name.empty() ? label : name));
  listed.vertex.isSwitch = listed.role == Role::Switch;
  if (id.empty() || !vertices_.emplace(id, std::move(listed)).second) {
    throw InputError("a node needs an id of its own, but '{}' is empty or already taken", id);
  }
}

void AttributedGraph::addEdge(Edge edge, std::function<std::string()> place) {
  tally_.addLinks(1);
  tally_.addText(edge.from.size() + edge.to.size());
  tally(edge.attributes);
  LinkTraits traits;
  try {
    traits = edge.from == edge.to ? traits : traitsOf(std::move(edge.attributes));
  } catch (const InputError& error) {
    throw InputError("{}: {}", place(), error.what());
  }
  edges_.push_back(
      {std::move(edge.from), std::move(edge.to), traits, edge.isDirected, std::move(place)});
}

void AttributedGraph::directAllEdges() {
  for (ListedEdge& edge : edges_) {
    edge.isDirected = true;
  }
}

NetworkFile AttributedGraph::finish() {
  chooseHosts();
  nameVertices();
  int loops = 0;
  for (; !edges_.empty(); edges_.pop_front()) {
    const ListedEdge& edge = edges_.front();
    try {
      const VertexGraph::Vertex& from = end(edge.from);
      const VertexGraph::Vertex& to = end(edge.to);
      // Each link of a host becomes a node with the host's name.
      tally_.addText(from.isHost ? from.name.size() : 0);
      tally_.addText(to.isHost ? to.name.size() : 0);
      if (&from == &to) {
        ++loops;
      } else {
        graph_.addEdge(from, to, edge.traits, edge.isDirected);
      }
    } catch (const InputError& error) {
      throw InputError("{}: {}", edge.place(), error.what());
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
    return found != vertices_.end() && found->second.role == Role::Node;
  };
  const bool nodesAreHosts = std::ranges::none_of(
      edges_, [&](const auto& edge) { return saysOnlyNode(edge.from) && saysOnlyNode(edge.to); });
  if (!nodesAreHosts) {
    builder_.note(
        "vertices that say 'node' are linked to each other, so they are read as switches; use "
        "--hosts to say which vertices are hosts");
  }
  std::size_t untyped = 0;
  for (auto& [id, listed] : vertices_) {
    listed.vertex.isHost =
        listed.role == Role::Host || (nodesAreHosts && listed.role == Role::Node);
    untyped += listed.role == Role::Open ? 1 : 0;
  }
  noteUntyped(untyped);
}

void AttributedGraph::noteUntyped(std::size_t untyped) {
  if (untyped == vertices_.size()) {
    ignored_.merge(likelyRoles_);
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
      remember(ignored_, name);
    }
  }
  return traits;
}

}  // namespace fabricsim
