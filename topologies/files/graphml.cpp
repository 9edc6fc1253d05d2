#include <algorithm>
#include <array>
#include <map>
#include <set>

#include <pugixml.hpp>

#include "fabricsim/base/plain_text.hpp"
#include "fabricsim/topologies/files/readers.hpp"
#include "fabricsim/topologies/files/vertex_graph.hpp"

namespace fabricsim {
namespace {

/// An element's data by the names of their keys, defaults included.
using Data = std::map<std::string, std::string>;

std::string firstOf(const Data& data, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const auto found = data.find(name); found != data.end()) {
      return found->second;
    }
  }
  return "";
}

/// Any attribute may say what a vertex is, such as "type" or "role"; a name or a label does not.
bool says(const Data& data, const std::set<std::string>& words) {
  return std::ranges::any_of(data, [&](const auto& entry) {
    return entry.first != "name" && entry.first != "label" &&
           words.contains(canonicalName(entry.second));
  });
}

bool isSwitch(const Data& data) { return says(data, {"switch", "router"}); }

/// "node" may mean a host, or any vertex.
bool isHost(const Data& data, bool nodesAreHosts) {
  return !isSwitch(data) &&
         (says(data, {"host", "server", "endpoint", "terminal", "compute", "hca"}) ||
          (nodesAreHosts && says(data, {"node"})));
}

bool soundsLikeRateOrDelay(const std::string& name) {
  return mentionsAny(name, {"bw", "width", "speed", "rate", "capacit", "bps", "throughput", "flits",
                            "lanes", "latenc", "delay", "rtt", "length", "distance", "cost"});
}

/// The text that yEd draws on a vertex or an edge.
std::string drawnLabel(pugi::xml_node element) {
  static const pugi::xpath_query label(
      "normalize-space((data//y:NodeLabel/text() | data//y:EdgeLabel/text() | "
      "data//y:Label.Text/text() | data//y:Label/@Text)[normalize-space()])");
  return label.evaluate_string(element);
}

/// In the graph and in its groups, in the order of the file.
std::vector<pugi::xml_node> elementsIn(pugi::xml_node graph, const std::string& name) {
  pugi::xpath_node_set found = graph.select_nodes(("descendant-or-self::graph/" + name).c_str());
  found.sort();
  std::vector<pugi::xml_node> elements(found.size());
  std::ranges::transform(found, elements.begin(), &pugi::xpath_node::node);
  return elements;
}

bool isDirected(pugi::xml_node edge) {
  return edge.attribute("directed")
      .as_bool(canonicalName(edge.parent().attribute("edgedefault").value()) == "directed");
}

class GraphMlReader {
 public:
  GraphMlReader(std::string_view text, const ReadSettings& settings)
      : text_(text), weights_(settings, builder_), graph_(settings, builder_) {}

  NetworkFile read() {
    const pugi::xml_node graph = onlyGraph();
    const std::vector<pugi::xml_node> edges = elementsIn(graph, "edge");
    ignoreFigures(dataOf(graph));
    readVertices(graph);
    chooseHosts(edges);
    nameVertices();
    for (const pugi::xml_node edge : edges) {
      at(edge, [&] { readEdge(edge); });
    }
    if (loops_ > 0) {
      builder_.note(
          fmt::format("edges from a vertex to itself are left out, and it has {}", loops_));
    }
    if (!ignored_.empty()) {
      builder_.note(
          fmt::format("these attributes are ignored, though they may give a rate, a delay or a "
                      "role: '{}'; an edge's 'latency' gives cycles, and --hosts names the hosts",
                      join({ignored_.begin(), ignored_.end()}, "', '")));
    }
    return graph_.finish();
  }

 private:
  struct Listed {
    VertexGraph::Vertex vertex;
    Data data;
  };

  int lineAt(std::ptrdiff_t offset) const {
    return 1 + static_cast<int>(std::ranges::count(text_.substr(0, offset), '\n'));
  }

  template <typename Action>
  void at(pugi::xml_node element, Action action) const {
    try {
      action();
    } catch (const InputError& error) {
      throw InputError("line {}: {}", lineAt(element.offset_debug()), error.what());
    }
  }

  pugi::xml_node onlyGraph() {
    // The text is UTF-8 by now, whatever its declaration says.
    const pugi::xml_parse_result parsed =
        document_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
      throw InputError("line {}: not valid XML: {}", lineAt(parsed.offset), parsed.description());
    }
    const pugi::xml_node graph = document_.child("graphml").child("graph");
    if (graph.empty() || !graph.next_sibling("graph").empty() ||
        !elementsIn(graph, "hyperedge").empty()) {
      throw InputError("expected <graphml> with one <graph> in it, and no hyperedges");
    }
    for (const pugi::xml_node key : graph.parent().children("key")) {
      const char* written = key.attribute("attr.name").as_string(key.attribute("id").value());
      const std::string name = canonicalName(written);
      spellings_[name].insert(written);
      keyNames_[key.attribute("id").value()] = name;
      if (const pugi::xml_node fallback = key.child("default"); !fallback.empty()) {
        defaults_[key.attribute("for").as_string("all")][name] = trim(fallback.text().get());
      }
    }
    return graph;
  }

  Data dataOf(pugi::xml_node element) {
    Data data = defaults_[element.name()];
    data.insert(defaults_["all"].begin(), defaults_["all"].end());
    for (const pugi::xml_node item : element.children("data")) {
      const std::string key = item.attribute("key").value();
      data[keyNames_.contains(key) ? keyNames_[key] : canonicalName(key)] = trim(item.text().get());
    }
    return data;
  }

  void ignore(const std::string& name) {
    // The file may also have a "Type" beside its "type".
    const std::set<std::string>& written = spellings_[name];
    ignored_.insert(written.size() == 1 ? *written.begin() : name);
  }

  void ignoreFigures(const Data& data) {
    for (const auto& [name, value] : data) {
      if (!value.empty() && soundsLikeRateOrDelay(name)) {
        ignore(name);
      }
    }
  }

  void readVertices(pugi::xml_node graph) {
    for (const pugi::xml_node element : elementsIn(graph, "node")) {
      // One that holds a graph is a group, which is only a frame round its members.
      if (!element.child("graph").empty()) {
        continue;
      }
      const Data data = dataOf(element);
      ignoreFigures(data);
      // A label may run over several lines.
      const std::string name = plainText(firstOf(data, {"name", "label"}));
      Listed listed;
      listed.data = data;
      listed.vertex.name = name.empty() ? drawnLabel(element) : name;
      const std::string id = element.attribute("id").value();
      if (id.empty() || !vertices_.emplace(id, listed).second) {
        throw InputError("line {}: a <node> needs an id of its own",
                         lineAt(element.offset_debug()));
      }
    }
  }

  void chooseHosts(const std::vector<pugi::xml_node>& edges) {
    if (HostChoice& choice = graph_.choice(); choice.isGiven()) {
      // Ids count only where users may see them, since label 3 may well have the id 2.
      const bool byIds = distinctNames() < vertices_.size();
      for (auto& [id, listed] : vertices_) {
        listed.vertex.isHost = choice.matches(listed.vertex.name) || (byIds && choice.matches(id));
      }
      return;
    }
    const auto joinsNodes = [&](pugi::xml_node edge) {
      return std::ranges::all_of(std::array{"source", "target"}, [&](const char* attribute) {
        const auto found = vertices_.find(edge.attribute(attribute).value());
        return found != vertices_.end() && isHost(found->second.data, true) &&
               !isHost(found->second.data, false);
      });
    };
    const bool nodesAreHosts = std::ranges::none_of(edges, joinsNodes);
    if (!nodesAreHosts) {
      builder_.note(
          "vertices that say 'node' are linked to each other, so they are read as switches; "
          "--hosts names the hosts");
    }
    std::size_t untyped = 0;
    for (auto& [id, listed] : vertices_) {
      listed.vertex.isHost = isHost(listed.data, nodesAreHosts);
      untyped += isHost(listed.data, true) || isSwitch(listed.data) ? 0 : 1;
    }
    noteUntyped(untyped);
  }

  void noteUntyped(std::size_t untyped) {
    if (untyped == vertices_.size()) {
      for (const auto& [id, listed] : vertices_) {
        for (const auto& [name, value] : listed.data) {
          if (mentionsAny(name, {"typ", "role", "kind", "host", "switch"})) {
            ignore(name);
          }
        }
      }
    } else if (untyped > 0) {
      builder_.note(
          fmt::format("{} vertices say neither 'host' nor 'switch', and are read as switches; "
                      "--hosts names the hosts",
                      untyped));
    }
  }

  /// A host and a switch may share one.
  std::size_t distinctNames() const {
    std::set<std::pair<bool, std::string>> names;
    for (const auto& [id, listed] : vertices_) {
      if (!listed.vertex.name.empty()) {
        names.emplace(listed.vertex.isHost, listed.vertex.name);
      }
    }
    return names.size();
  }

  /// Vertices go by their names if those tell them apart, and else by their ids.
  void nameVertices() {
    const std::size_t names = distinctNames();
    if (names > 0 && names < vertices_.size()) {
      builder_.note("not every vertex has a label of its own, so all go by their ids");
    }
    for (auto& [id, listed] : vertices_) {
      listed.vertex.name = names == vertices_.size() ? listed.vertex.name : id;
      graph_.add(listed.vertex);
    }
  }

  const VertexGraph::Vertex& end(pugi::xml_node edge, const char* attribute) const {
    const auto found = vertices_.find(edge.attribute(attribute).value());
    if (found == vertices_.end()) {
      throw InputError("the {} '{}' is no <node> of the graph, or is a group", attribute,
                       edge.attribute(attribute).value());
    }
    return found->second.vertex;
  }

  void readEdge(pugi::xml_node edge) {
    const VertexGraph::Vertex& from = end(edge, "source");
    const VertexGraph::Vertex& to = end(edge, "target");
    if (&from == &to) {
      ++loops_;
      return;
    }
    Data data = dataOf(edge);
    const auto take = [&](const char* name) {
      const auto entry = data.extract(name);
      return entry.empty() ? "" : entry.mapped();
    };
    LinkTraits traits;
    if (const std::string latency = take(data.contains("latency") ? "latency" : "delay");
        !latency.empty()) {
      traits.delay = parseLinkFigure("latency", latency);
    } else if (const std::string weight = take("weight"); !weight.empty()) {
      traits.delay = weights_.delayFor(weight);
    }
    if (const std::string width = take("flits-per-cycle"); !width.empty()) {
      traits.width = parseLinkFigure("width", width);
    }
    for (const auto& [name, value] : data) {
      if (!value.empty() && name != "id" && name != "key") {
        ignore(name);
      }
    }
    // People write "100G" on an edge.
    if (!drawnLabel(edge).empty()) {
      ignored_.insert("label");
    }
    graph_.addEdge(from, to, traits, isDirected(edge));
  }

  std::string_view text_;
  PlanBuilder builder_;
  Weights weights_;
  VertexGraph graph_;
  pugi::xml_document document_;
  std::map<std::string, std::string> keyNames_;
  /// The keys' names as the file writes them.
  std::map<std::string, std::set<std::string>> spellings_;
  std::map<std::string, Data> defaults_;
  std::map<std::string, Listed> vertices_;
  std::set<std::string> ignored_;
  int loops_ = 0;
};

}  // namespace

NetworkFile readGraphMl(std::string_view text, const ReadSettings& settings) {
  return GraphMlReader(text, settings).read();
}

}  // namespace fabricsim
