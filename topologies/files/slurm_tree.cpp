#include "fabricsim/topologies/files/slurm_tree.hpp"

#include <algorithm>
#include <utility>

#include "fabricsim/topologies/files/file_limits.hpp"
#include "fabricsim/topologies/files/vertex_graph.hpp"

namespace fabricsim {
namespace {

/// "08-10,15" gives 08, 09, 10 and 15.
std::vector<std::string> numbersInBrackets(std::string_view text) {
  SizeTally tally;
  std::vector<std::string> numbers;
  for (const std::string& range : split(text, ',')) {
    const std::vector<std::string> ends = split(range, '-');
    const std::int64_t first = toInteger(ends.front()).value_or(-1);
    const std::int64_t last = toInteger(ends.back()).value_or(-1);
    if (ends.size() > 2 || first < 0 || last < first || ends.front().size() > 18) {
      throw InputError("'{}' is not a range of numbers such as 01-04", range);
    }
    tally.addDevices(static_cast<double>(last - first) + 1);
    for (std::int64_t step = 0; step <= last - first; ++step) {
      numbers.push_back(fmt::format("{:0{}}", first + step, ends.front().size()));
    }
  }
  return numbers;
}

/// As in "login,n[01-04]-ib,r[1-2]n[1-8]". Slurm counts a name once, however often it is there.
std::set<std::string> namesInHostList(std::string_view text, SizeTally& tally) {
  std::set<std::string> names;
  std::vector<std::string> starts{""};
  while (true) {
    const std::string_view fixed = text.substr(0, text.find_first_of(", \t["));
    text.remove_prefix(fixed.size());
    const std::size_t close = text.starts_with('[') ? text.find(']') : 0;
    if (close == std::string_view::npos || fixed.find(']') != std::string_view::npos) {
      throw InputError("the brackets in a list of names do not match");
    }
    const auto ends =
        close > 0 ? numbersInBrackets(text.substr(1, close - 1)) : std::vector<std::string>{""};
    SizeTally().addDevices(static_cast<double>(names.size() + starts.size() * ends.size()));
    for (const std::string& start : std::exchange(starts, {})) {
      for (const std::string& end : ends) {
        tally.addText(start.size() + fixed.size() + end.size());
        starts.push_back(fmt::format("{}{}{}", start, fixed, end));
      }
    }
    if (close == 0) {
      names.insert(starts.begin(), starts.end());
      starts = {""};
    }
    if (text.empty()) {
      names.erase("");
      names.erase("(null)");
      return names;
    }
    text.remove_prefix(close + 1);
  }
}

class SlurmTree {
 public:
  void define(const SlurmSwitch& part) {
    tally_.addDevices(1);
    if (part.name.empty() || builder_.hasSwitch(part.name)) {
      throw InputError("each switch needs a name of its own");
    }
    graph_.add({part.name});
  }

  void connect(const SlurmSwitch& part) {
    const VertexGraph::Vertex self{part.name};
    const std::set<std::string> children = namesInHostList(part.children, tally_);
    tally_.addLinks(static_cast<double>(children.size()));
    for (const std::string& child : children) {
      if (!builder_.hasSwitch(child)) {
        throw InputError("the switch {} is never described; is the file cut short?", child);
      }
      graph_.addEdge(self, {child});
    }
    const bool hasOwnNodes = children.empty() || !part.listsAllNodesBelow;
    for (const std::string& node : namesInHostList(part.nodes, tally_)) {
      const auto [known, isNew] = isAttached_.try_emplace(node);
      tally_.addDevices(isNew ? 1 : 0);
      if (hasOwnNodes) {
        known->second = true;
        tally_.addLinks(1);
        graph_.addEdge({node, true}, self);
      }
    }
  }

  NetworkFile finish(int lastLine) {
    for (const auto& [node, attached] : std::exchange(isAttached_, {})) {
      if (!attached) {
        throw InputError("line {}: no leaf has the node {}; is the file cut short?", lastLine,
                         node);
      }
    }
    builder_.note(
        "Slurm gives no cable counts and often merges switches, so each link is read as one cable; "
        "the real fabric may carry far more traffic");
    return graph_.finish();
  }

 private:
  PlanBuilder builder_;
  ReadSettings settings_{.repeatsAreParallel = true, .hosts = {"none"}};
  VertexGraph graph_{settings_, builder_};
  SizeTally tally_;
  std::map<std::string, bool> isAttached_;
};

}  // namespace

NetworkFile slurmTreeOf(const std::vector<SlurmSwitch>& switches) {
  SlurmTree tree;
  for (const SlurmSwitch& part : switches) {
    onLine(part.line, [&] { tree.define(part); });
  }
  for (const SlurmSwitch& part : switches) {
    onLine(part.line, [&] { tree.connect(part); });
  }
  return tree.finish(switches.empty() ? 1 : switches.back().line);
}

}  // namespace fabricsim
