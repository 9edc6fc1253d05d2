// Graphviz's DOT, as its own library reads it.

#include <memory>
#include <utility>

#include <graphviz/cgraph.h>

#include "fabricsim/topologies/files/attributed_graph.hpp"
#include "fabricsim/topologies/files/dot_size.hpp"
#include "fabricsim/topologies/files/readers.hpp"

namespace fabricsim {
namespace {

using DotGraph = std::unique_ptr<Agraph_t, decltype(&agclose)>;

/// The library reports to a function that has no context.
std::string& dotMessages() {
  static std::string messages;
  return messages;
}

/// It reads on to the end, since the library keeps what is left of a text for the next.
std::vector<DotGraph> dotGraphsIn(std::string_view text) {
  // A graph keeps pointers to these two.
  static Agiodisc_t input = AgIoDisc;
  static Agdisc_t discipline = AgDefaultDisc;
  discipline.io = &input;
  input.afread = [](void* channel, char* buffer, int size) {
    auto& rest = *static_cast<std::string_view*>(channel);
    const std::size_t count = rest.copy(buffer, size);
    rest.remove_prefix(count);
    return static_cast<int>(count);
  };

  dotMessages().clear();
  agseterrf([](char* message) {  // NOLINT(readability-non-const-parameter): the library's type
    // Only the first is shown, and a file may cause millions.
    dotMessages() += dotMessages().find('\n') == std::string::npos ? message : "";
    return 0;
  });
  agreadline(1);
  std::vector<DotGraph> graphs;
  while (Agraph_t* graph = agread(&text, &discipline)) {
    graphs.emplace_back(graph, agclose);
  }
  // A warning means that it has guessed, as where it splits 100G into two names.
  if (!dotMessages().empty()) {
    throw InputError("not valid DOT: {}", split(dotMessages(), '\n').front());
  }
  return graphs;
}

bool onlyAffectsDrawing(const std::string& name, int kind) {
  static const std::set<std::string> names{"arrowhead",  "arrowsize", "arrowtail", "color",
                                           "constraint", "dir",       "fillcolor", "fontcolor",
                                           "fontname",   "fontsize",  "headport",  "lp",
                                           "pos",        "shape",     "style",     "tailport"};
  return names.contains(name) || (kind == AGNODE && (name == "width" || name == "penwidth"));
}

/// Undoes the escapes of a label.
std::string dotLabel(std::string_view text) {
  std::string label;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const bool isEscape = text[index] == '\\' && index + 1 < text.size();
    const char letter = text[isEscape ? ++index : index];
    label += isEscape && (letter == 'n' || letter == 'l' || letter == 'r') ? ' ' : letter;
  }
  return text == R"(\N)" ? "" : replaceAll(label, "&amp;", "&");
}

Attributes dotAttributes(Agraph_t* graph, int kind, void* part) {
  Attributes attributes;
  for (Agsym_t* key = agnxtattr(graph, kind, nullptr); key != nullptr;
       key = agnxtattr(graph, kind, key)) {
    const char* const text = agxget(part, key);
    if (*text == '\0' || onlyAffectsDrawing(key->name, kind)) {
      continue;
    }
    if (const std::string value = dotLabel(text); !value.empty()) {
      attributes[key->name] = trim(value);
    }
  }
  return attributes;
}

/// Our own export has the switches s0, s1, ... in boxes, and the nodes n0, n1, ... with one edge
/// each.
bool isOwnExport(Agraph_t* graph) {
  std::string shape = "shape";
  for (Agnode_t* node = agfstnode(graph); node != nullptr; node = agnxtnode(graph, node)) {
    const std::string_view id = agnameof(node);
    const char* const drawn = agget(node, shape.data());
    const bool fits = id.starts_with('n') ? agdegree(graph, node, 1, 1) == 1
                                          : id.starts_with('s') && drawn != nullptr &&
                                                drawn == std::string_view("box");
    if (!fits || !toInteger(id.substr(1))) {
      return false;
    }
  }
  return true;
}

}  // namespace

NetworkFile readDot(std::string_view text, const ReadSettings& settings) {
  checkDotSize(text);
  const std::vector<DotGraph> graphs = dotGraphsIn(text);
  if (graphs.size() != 1) {
    throw InputError("expected one graph in DOT, but found {}", graphs.size());
  }
  Agraph_t* const dot = graphs.front().get();
  const bool isExport = isOwnExport(dot);
  AttributedGraph graph(settings);
  graph.addAttributes(dotAttributes(dot, AGRAPH, dot));
  for (Agnode_t* node = agfstnode(dot); node != nullptr; node = agnxtnode(dot, node)) {
    const std::string from = agnameof(node);
    Attributes attributes = dotAttributes(dot, AGNODE, node);
    if (isExport) {
      attributes.emplace("type", from.starts_with('n') ? "host" : "switch");
    }
    graph.addVertex(from, std::move(attributes));
    for (Agedge_t* edge = agfstout(dot, node); edge != nullptr; edge = agnxtout(dot, edge)) {
      graph.addEdge(
          {from, agnameof(aghead(edge)), dotAttributes(dot, AGEDGE, edge), agisdirected(dot) != 0},
          [edge] {
            const std::string tail = agnameof(agtail(edge));
            return fmt::format("the edge from {} to {}", tail, agnameof(aghead(edge)));
          });
    }
  }
  return graph.finish();
}

}  // namespace fabricsim
