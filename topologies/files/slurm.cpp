// Slurm's topology.conf, and the output of scontrol show topology. Each line is a switch:
//   SwitchName=rack1 Nodes=n[01-04]
//   SwitchName=core Switches=rack[1-2]

#include <algorithm>
#include <utility>

#include "fabricsim/topologies/files/readers.hpp"
#include "fabricsim/topologies/files/vertex_graph.hpp"

namespace fabricsim {
namespace {

/// "08-10,15" gives 08, 09, 10 and 15.
std::vector<std::string> numbersInBrackets(std::string_view text) {
  std::vector<std::string> numbers;
  for (const std::string& range : split(text, ',')) {
    const std::vector<std::string> ends = split(range, '-');
    const std::int64_t first = toInteger(ends.front()).value_or(-1);
    const std::int64_t last = toInteger(ends.back()).value_or(-1);
    if (ends.size() > 2 || first < 0 || last < first || ends.front().size() > 18) {
      throw InputError("'{}' is not a range of numbers such as 01-04", range);
    }
    checkSizeLimits(static_cast<double>(numbers.size()) + static_cast<double>(last - first), 0, 0);
    for (std::int64_t step = 0; step <= last - first; ++step) {
      numbers.push_back(fmt::format("{:0{}}", first + step, ends.front().size()));
    }
  }
  return numbers;
}

/// As in "login,n[01-04]-ib,r[1-2]n[1-8]". Slurm counts a name once, however often it is there.
std::set<std::string> namesInHostList(std::string_view text) {
  std::set<std::string> names;
  std::vector<std::string> starts{""};
  while (true) {
    const std::string_view fixed = text.substr(0, text.find_first_of(",["));
    text.remove_prefix(fixed.size());
    const std::size_t close = text.starts_with('[') ? text.find(']') : 0;
    if (close == std::string_view::npos || fixed.find(']') != std::string_view::npos) {
      throw InputError("the brackets in a list of names do not match");
    }
    const auto ends =
        close > 0 ? numbersInBrackets(text.substr(1, close - 1)) : std::vector<std::string>{""};
    checkSizeLimits(static_cast<double>(names.size() + starts.size() * ends.size()), 0, 0);
    for (const std::string& start : std::exchange(starts, {})) {
      for (const std::string& end : ends) {
        starts.push_back(fmt::format("{}{}{}", start, fixed, end));
      }
    }
    if (close == 0) {
      names.insert(starts.begin(), starts.end());
      starts = {""};
    }
    if (text.empty()) {
      std::erase_if(names,
                    [](const std::string& name) { return name.empty() || name == "(null)"; });
      return names;
    }
    text.remove_prefix(close + 1);
  }
}

struct SlurmSwitch {
  int line;
  /// By their keys in lower case.
  std::map<std::string, std::string> values;
};

std::vector<SlurmSwitch> slurmSwitchesIn(const TextLines& lines) {
  static const std::set<std::string> keys{"switchname", "nodes", "switches", "linkspeed", "level"};
  std::vector<SlurmSwitch> switches;
  std::string whole;
  for (const auto& [number, text] : lines) {
    whole += trim(text.substr(0, text.find('#')));
    if (whole.ends_with('\\') && number != lines.back().number) {
      whole.pop_back();
      continue;
    }
    SlurmSwitch& added = switches.emplace_back(SlurmSwitch{number});
    for (const std::string& word : wordsOf(std::exchange(whole, ""))) {
      const std::vector<std::string> parts = split(word, '=');
      if (parts.size() != 2 || !keys.contains(canonicalName(parts[0])) ||
          !added.values.emplace(canonicalName(parts[0]), replaceAll(parts[1], "\"", "")).second) {
        throw InputError(
            "line {}: expected SwitchName=, and Nodes= or Switches=, each once; found '{}'", number,
            word);
      }
    }
  }
  return switches;
}

}  // namespace

NetworkFile readSlurm(const TextLines& lines, const ReadSettings& /*settings*/) {
  std::vector<SlurmSwitch> switches = slurmSwitchesIn(lines);
  std::set<std::string> defined;
  std::set<std::string> speeds;
  for (auto& [line, values] : switches) {
    if (values["switchname"].empty() || !defined.insert(values["switchname"]).second) {
      throw InputError("line {}: each switch needs a SwitchName of its own", line);
    }
    speeds.insert(values["linkspeed"]);
  }

  PlanBuilder builder;
  const ReadSettings plain{.repeatsAreParallel = true};
  VertexGraph graph(plain, builder);
  std::map<std::string, bool> isAttached;
  for (SlurmSwitch& part : switches) {
    onLine(part.line, [&] {
      const VertexGraph::Vertex self{part.values["switchname"]};
      graph.add(self);
      const std::set<std::string> children = namesInHostList(part.values["switches"]);
      for (const std::string& child : children) {
        if (!defined.contains(child)) {
          throw InputError("the switch {} is never described; is the file cut short?", child);
        }
        graph.addEdge(self, {child});
      }
      // scontrol lists all nodes below a switch, however far down.
      const bool hasOwnNodes = children.empty() || !part.values.contains("level");
      for (const std::string& node : namesInHostList(part.values["nodes"])) {
        isAttached[node] = isAttached[node] || hasOwnNodes;
        if (hasOwnNodes) {
          graph.addEdge({node, true}, self);
        }
      }
    });
  }
  for (const auto& [node, attached] : isAttached) {
    if (!attached) {
      throw InputError("line {}: no leaf has the node {}; is the file cut short?",
                       lines.back().number, node);
    }
  }
  builder.note(
      "Slurm gives no cable counts and often merges switches, so each link is read as one cable; "
      "the real fabric may carry far more traffic");
  if (speeds.size() > 1) {
    builder.note("LinkSpeed is ignored, as it has no unit and Slurm does not use it");
  }
  return graph.finish();
}

}  // namespace fabricsim
