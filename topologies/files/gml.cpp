// The Graph Modelling Language: keys, each with a word, a text in quotes, or a list in brackets.
//   graph [ node [ id 0 label "a" ] edge [ source 0 target 1 ] ]

#include <algorithm>
#include <utility>

#include <pugixml.hpp>

#include "fabricsim/topologies/files/attributed_graph.hpp"
#include "fabricsim/topologies/files/readers.hpp"

namespace fabricsim {
namespace {

struct GmlList {
  int line = 1;
  Attributes values;
  std::vector<GmlList> lists;
  /// In the list that holds it.
  std::string key;
};

/// GML writes a quote or an accent as XML does.
std::string withoutEntities(std::string_view text) {
  pugi::xml_document document;
  const bool hasEntities = text.find('&') != std::string_view::npos &&
                           text.find('<') == std::string_view::npos &&
                           document.load_string(fmt::format("<a>{}</a>", text).c_str());
  return std::string(hasEntities ? document.child_value("a") : text);
}

class GmlParser {
 public:
  explicit GmlParser(std::string_view text) : rest_(text) {}

  /// Up to its closing bracket, or at depth 0 to the end of the text.
  GmlList list(int depth) {  // NOLINT(misc-no-recursion): the depth is limited.
    constexpr int mostDepth = 32;
    GmlList read{line_};
    for (std::string_view key = next(); key != (depth > 0 ? "]" : ""); key = next()) {
      const std::string_view value = next();
      if (key.empty()) {
        throw InputError("line {}: this list is never closed; is the file cut short?", read.line);
      }
      if (key.find_first_of("\"[]") != std::string_view::npos || value.empty() || value == "]" ||
          depth > mostDepth) {
        throw InputError("line {}: expected a key of GML and its value, and found '{}'", line_,
                         key.substr(0, 40));
      }
      if (value == "[") {
        read.lists.emplace_back(list(depth + 1)).key = key;
      } else {
        read.values[std::string(key)] = value.starts_with('"')
                                            ? withoutEntities(value.substr(1, value.size() - 2))
                                            : std::string(value);
      }
    }
    return read;
  }

 private:
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    line_ += static_cast<int>(std::ranges::count(taken, '\n'));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  /// Empty at the end.
  std::string_view next() {
    take(rest_.find_first_not_of(" \t\r\n"));
    while (rest_.starts_with('#')) {
      take(rest_.find_first_of("\r\n"));
      take(rest_.find_first_not_of(" \t\r\n"));
    }
    if (!rest_.starts_with('"')) {
      return take(std::max<std::size_t>(1, rest_.find_first_of(" \t\r\n[]\"")));
    }
    const std::size_t end = rest_.find('"', 1);
    if (end == std::string_view::npos) {
      throw InputError("line {}: a quote is never closed", line_);
    }
    return take(end + 1);
  }

  std::string_view rest_;
  int line_ = 1;
};

}  // namespace

NetworkFile readGml(std::string_view text, const ReadSettings& settings) {
  GmlList file = GmlParser(text).list(0);
  std::erase_if(file.lists, [](const GmlList& list) { return list.key != "graph"; });
  if (file.lists.size() != 1) {
    throw InputError("expected one graph [ ... ] in GML, but found {}", file.lists.size());
  }
  GmlList& root = file.lists.front();
  AttributedGraph graph(settings);
  graph.addAttributes(root.values);
  for (GmlList& part : root.lists) {
    const auto take = [&](const char* key) { return std::exchange(part.values[key], ""); };
    // yEd's groups are only frames round their members.
    if (part.key == "node" && take("isGroup") != "1") {
      onLine(part.line, [&] { graph.addVertex(take("id"), part.values); });
    } else if (part.key == "edge") {
      graph.addEdge({take("source"), take("target"), part.values, root.values["directed"] == "1"},
                    [line = part.line] { return fmt::format("line {}", line); });
    }
  }
  return graph.finish();
}

}  // namespace fabricsim
