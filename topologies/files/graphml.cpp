#include <algorithm>
#include <map>
#include <set>

#include <pugixml.hpp>

#include "fabricsim/base/plain_text.hpp"
#include "fabricsim/topologies/files/plan_builder.hpp"
#include "fabricsim/topologies/files/readers.hpp"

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

bool isHost(const Data& data) {
  return !isSwitch(data) &&
         says(data, {"host", "node", "server", "endpoint", "terminal", "compute", "hca"});
}

class GraphMlReader {
 public:
  GraphMlReader(std::string_view text, const ReadSettings& settings)
      : text_(text), settings_(settings), weights_(settings, builder_) {}

  NetworkFile read() {
    const pugi::xml_node graph = onlyGraph();
    readVertices(graph);
    const bool directed = canonicalName(graph.attribute("edgedefault").value()) == "directed";
    for (const pugi::xml_node edge : graph.children("edge")) {
      at(edge, [&] { readEdge(edge); });
    }
    const PlanBuilder::Repeats repeats = directed && !settings_.repeatsAreParallel
                                             ? PlanBuilder::Repeats::Paired
                                             : builder_.chooseRepeats(settings_);
    attachHosts(repeats != PlanBuilder::Repeats::Parallel);
    return builder_.finish(repeats);
  }

 private:
  struct Vertex {
    std::string name;
    bool isHost;
    /// A host's links as listed: from it, and to it.
    std::vector<GraphPlan::Node> outward;
    std::vector<GraphPlan::Node> inward;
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
        !graph.child("hyperedge").empty()) {
      throw InputError("expected <graphml> with one <graph> in it, and no hyperedges");
    }
    for (const pugi::xml_node key : graph.parent().children("key")) {
      const std::string name =
          canonicalName(key.attribute("attr.name").as_string(key.attribute("id").value()));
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

  /// Vertices go by their names if those tell them apart, and else by their ids.
  void readVertices(pugi::xml_node graph) {
    std::set<std::pair<bool, std::string>> names;
    std::size_t typed = 0;
    for (const pugi::xml_node element : graph.children("node")) {
      at(element, [&] {
        const Data data = dataOf(element);
        // A label may run over several lines.
        const Vertex vertex{plainText(firstOf(data, {"name", "label"})), isHost(data)};
        const std::string id = element.attribute("id").value();
        if (id.empty() || !element.child("graph").empty() ||
            !vertices_.emplace(id, vertex).second) {
          throw InputError("a <node> needs an id of its own, and cannot hold a graph");
        }
        typed += vertex.isHost || isSwitch(data) ? 1 : 0;
        if (!vertex.name.empty()) {
          names.emplace(vertex.isHost, vertex.name);
        }
      });
    }
    if (typed > 0 && typed < vertices_.size()) {
      builder_.note(
          fmt::format("{} vertices say neither 'host' nor 'switch', and are read as switches",
                      vertices_.size() - typed));
    }
    for (auto& [id, vertex] : vertices_) {
      vertex.name = names.size() == vertices_.size() ? vertex.name : id;
      if (!vertex.isHost) {
        builder_.switchNamed(vertex.name);
      }
    }
  }

  Vertex& end(pugi::xml_node edge, const char* attribute) {
    const auto found = vertices_.find(edge.attribute(attribute).value());
    if (found == vertices_.end()) {
      throw InputError("the {} '{}' is no <node> of the graph", attribute,
                       edge.attribute(attribute).value());
    }
    return found->second;
  }

  void readEdge(pugi::xml_node edge) {
    const Data data = dataOf(edge);
    LinkTraits traits;
    if (const std::string latency = firstOf(data, {"latency", "delay"}); !latency.empty()) {
      traits.delay = parseLinkFigure("latency", latency);
    } else if (const std::string weight = firstOf(data, {"weight"}); !weight.empty()) {
      traits.delay = weights_.delayFor(weight);
    }
    if (const std::string width = firstOf(data, {"flits-per-cycle"}); !width.empty()) {
      traits.width = parseLinkFigure("width", width);
    }
    Vertex& from = end(edge, "source");
    Vertex& to = end(edge, "target");
    if (from.isHost && to.isHost) {
      throw InputError("it joins two hosts, and a host must be on a switch");
    }
    if (from.isHost) {
      from.outward.push_back({from.name, builder_.switchNamed(to.name), traits});
    } else if (to.isHost) {
      to.inward.push_back({to.name, builder_.switchNamed(from.name), traits});
    } else {
      builder_.addLink(builder_.switchNamed(from.name), builder_.switchNamed(to.name), traits);
    }
  }

  static std::vector<GraphPlan::Node> cablesOf(const Vertex& host, bool pairsUp) {
    std::vector<GraphPlan::Node> cables = host.outward;
    std::multimap<SwitchId, std::size_t> unpaired;
    for (std::size_t index = 0; pairsUp && index < cables.size(); ++index) {
      unpaired.emplace(cables[index].at, index);
    }
    for (const GraphPlan::Node& cable : host.inward) {
      if (const auto twin = unpaired.extract(cable.at); twin.empty()) {
        cables.push_back(cable);
      } else if (!mergeTraits(cables[twin.mapped()].traits, cable.traits)) {
        throw InputError(
            "the link of host {} is given two different latencies or widths; make them equal",
            host.name);
      }
    }
    return cables;
  }

  void attachHosts(bool pairsUp) {
    int hosts = 0;
    int uneven = 0;
    for (const auto& [id, vertex] : vertices_) {
      std::vector<GraphPlan::Node> cables = cablesOf(vertex, pairsUp);
      hosts += vertex.isHost ? 1 : 0;
      uneven += vertex.isHost && cables.size() != 1 ? 1 : 0;
      for (std::size_t index = 0; index < cables.size(); ++index) {
        cables[index].name += cables.size() > 1 ? fmt::format("/{}", index + 1) : "";
        builder_.addNode(cables[index]);
      }
    }
    if (uneven > 0) {
      builder_.note(
          fmt::format("{} hosts have no link or several; each link of a host is one node", uneven));
    }
    if (hosts == 0) {
      builder_.addNodeToEachSwitch();
    }
  }

  std::string_view text_;
  const ReadSettings& settings_;
  PlanBuilder builder_;
  Weights weights_;
  pugi::xml_document document_;
  std::map<std::string, std::string> keyNames_;
  std::map<std::string, Data> defaults_;
  std::map<std::string, Vertex> vertices_;
};

}  // namespace

NetworkFile readGraphMl(std::string_view text, const ReadSettings& settings) {
  return GraphMlReader(text, settings).read();
}

}  // namespace fabricsim
