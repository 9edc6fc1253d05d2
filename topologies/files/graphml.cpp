#include <algorithm>

#include <pugixml.hpp>

#include "fabricsim/topologies/files/attributed_graph.hpp"
#include "fabricsim/topologies/files/other_formats.hpp"
#include "fabricsim/topologies/files/readers.hpp"

namespace fabricsim {
namespace {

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

void checkXmlSize(std::string_view text) {
  constexpr std::ptrdiff_t maxParts = 1 << 24;
  checkFileLength(text);
  if (std::ranges::count(text, '<') + std::ranges::count(text, '=') > maxParts) {
    throw InputError(
        "it has more than {} tags and attributes, which is the limit for XML; give a larger "
        "network as an edge list",
        maxParts);
  }
}

[[noreturn]] void rejectOtherXml(std::string_view root) {
  static const std::map<std::string_view, std::string_view> kinds{
      {"platform", "a SimGrid platform"}, {"gexf", "a GEXF graph"},
      {"svg", "an SVG picture"},          {"html", "a web page"},
      {"topology", "an hwloc topology"},  {"system", "an NCCL topology"},
      {"network", "an SNDlib network"},   {"mxfile", "a draw.io diagram"}};
  throw InputError("it is XML that starts with <{}>, {}and not GraphML; {}", root.substr(0, 40),
                   kinds.contains(root) ? fmt::format("like {}, ", kinds.at(root)) : "",
                   formatsRead);
}

class GraphMlReader {
 public:
  explicit GraphMlReader(std::string_view text) : text_(text) {}

  NetworkFile read(const ReadSettings& settings) {
    const pugi::xml_node root = onlyGraph();
    AttributedGraph graph(settings);
    graph.addAttributes(dataOf(root));
    for (const pugi::xml_node element : elementsIn(root, "node")) {
      try {
        // One that holds a graph is a group, which is only a frame round its members.
        if (element.child("graph").empty()) {
          graph.addVertex(element.attribute("id").value(), dataOf(element));
        }
      } catch (const InputError& error) {
        throw InputError("{}: {}", lineAt(element.offset_debug()), error.what());
      }
    }
    for (const pugi::xml_node edge : elementsIn(root, "edge")) {
      graph.addEdge({edge.attribute("source").value(), edge.attribute("target").value(),
                     dataOf(edge), isDirected(edge)},
                    [this, edge] { return lineAt(edge.offset_debug()); });
    }
    return graph.finish();
  }

 private:
  std::string lineAt(std::ptrdiff_t offset) const {
    return fmt::format("line {}", 1 + std::ranges::count(text_.substr(0, offset), '\n'));
  }

  pugi::xml_node onlyGraph() {
    checkXmlSize(text_);
    // The text is UTF-8 by now, whatever its declaration says.
    const pugi::xml_parse_result parsed =
        document_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (const std::string_view root = document_.document_element().name();
        !root.empty() && root != "graphml" && (parsed || root == "html")) {
      rejectOtherXml(root);
    }
    if (!parsed) {
      throw InputError("{}: not valid XML: {}", lineAt(parsed.offset), parsed.description());
    }
    const pugi::xml_node graph = document_.child("graphml").child("graph");
    if (graph.empty() || !graph.next_sibling("graph").empty() ||
        !elementsIn(graph, "hyperedge").empty()) {
      throw InputError("expected <graphml> with one <graph> in it, and no hyperedges");
    }
    for (const pugi::xml_node key : graph.parent().children("key")) {
      const char* name = key.attribute("attr.name").as_string(key.attribute("id").value());
      keyNames_[key.attribute("id").value()] = name;
      if (const pugi::xml_node fallback = key.child("default"); !fallback.empty()) {
        defaults_[key.attribute("for").as_string("all")][name] = trim(fallback.text().get());
      }
    }
    return graph;
  }

  /// With the defaults, and with what yEd draws on it as a label.
  Attributes dataOf(pugi::xml_node element) {
    Attributes data = defaults_[element.name()];
    data.insert(defaults_["all"].begin(), defaults_["all"].end());
    for (const pugi::xml_node item : element.children("data")) {
      const std::string key = item.attribute("key").value();
      data[keyNames_.contains(key) ? keyNames_[key] : key] = trim(item.text().get());
    }
    if (data["label"].empty()) {
      data["label"] = drawnLabel(element);
    }
    return data;
  }

  std::string_view text_;
  pugi::xml_document document_;
  std::map<std::string, std::string> keyNames_;
  std::map<std::string, Attributes> defaults_;
};

}  // namespace

NetworkFile readGraphMl(std::string_view text, const ReadSettings& settings) {
  return GraphMlReader(text).read(settings);
}

}  // namespace fabricsim
