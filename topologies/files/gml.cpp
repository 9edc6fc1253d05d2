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
  /// Its key, after those of the lists round it, as in "/graph/node".
  std::string path;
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
  /// `visit` gets each list as it closes.
  GmlParser(std::string_view text, std::function<void(GmlList&)> visit)
      : rest_(text), visit_(std::move(visit)) {}

  /// Up to its closing bracket, or at depth 0 to the end of the text.
  void list(int depth, std::string path) {  // NOLINT(misc-no-recursion): the depth is limited.
    constexpr int maxDepth = 32;
    constexpr std::size_t maxKeys = 10'000;
    GmlList read{line_, {}, std::move(path)};
    for (std::string_view key = next(); key != (depth > 0 ? "]" : ""); key = next()) {
      const std::string_view value = next();
      if (key.empty()) {
        throw InputError("line {}: this list is never closed; is the file cut short?", read.line);
      }
      if (key.find_first_of("\"[]") != std::string_view::npos || value.empty() || value == "]" ||
          depth > maxDepth) {
        throw InputError("line {}: expected a key of GML and its value, and found '{}'", line_,
                         key.substr(0, 40));
      }
      if (value == "[") {
        list(depth + 1, fmt::format("{}/{}", read.path, key.substr(0, 40)));
      } else if (read.values.size() == maxKeys) {
        throw InputError("line {}: this list has more than the limit of {} keys; remove some",
                         read.line, maxKeys);
      } else {
        read.values[std::string(key)] = value.starts_with('"')
                                            ? withoutEntities(value.substr(1, value.size() - 2))
                                            : std::string(value);
      }
    }
    visit_(read);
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
  std::function<void(GmlList&)> visit_;
  int line_ = 1;
};

}  // namespace

NetworkFile readGml(std::string_view text, const ReadSettings& settings) {
  checkFileLength(text);
  AttributedGraph graph(settings);
  int graphs = 0;
  GmlParser(text, [&](GmlList& part) {
    const auto take = [&](const char* key) { return std::exchange(part.values[key], ""); };
    if (part.path == "/graph") {
      graph.addAttributes(part.values);
      if (++graphs == 1 && take("directed") == "1") {
        graph.directAllEdges();
      }
    } else if (graphs == 0 && part.path == "/graph/edge") {
      graph.addEdge({take("source"), take("target"), std::move(part.values), false},
                    [line = part.line] { return fmt::format("line {}", line); });
    } else if (graphs == 0 && part.path == "/graph/node" && take("isGroup") != "1") {
      // yEd's groups are only frames round their members.
      const std::string id = take("id");
      onLine(part.line, [&] { graph.addVertex(id, std::move(part.values)); });
    }
  }).list(0, "");
  if (graphs != 1) {
    throw InputError("expected one graph [ ... ] in GML, but found {}", graphs);
  }
  return graph.finish();
}

}  // namespace fabricsim
