#include "fabricsim/topologies/files/slurm_tree.hpp"

#include <algorithm>
#include <utility>

#include "fabricsim/topologies/files/file_limits.hpp"
#include "fabricsim/topologies/files/host_list.hpp"
#include "fabricsim/topologies/files/vertex_graph.hpp"

namespace fabricsim {
namespace {

/// Slurm counts a name once, however often it is there.
std::set<std::string> distinctNamesIn(std::string_view list, SizeTally& tally) {
  const std::vector<std::string> all = namesInHostList(list, tally);
  std::set<std::string> names(all.begin(), all.end());
  names.erase("(null)");
  return names;
}

class SlurmTree {
 public:
  void define(const SlurmSwitch& part) {
    tally_.addDevices(1);
    if (part.name.empty() || builder_.hasSwitch(part.name)) {
      throw InputError("each switch needs a name of its own");
    }
    graph_.add({part.name});
    if (part.children.empty() && part.nodes.empty() && !std::exchange(hasEmptySwitch_, true)) {
      builder_.note(
          fmt::format("the switch {} has nothing below it; is the file cut short?", part.name));
    }
  }

  void connect(const SlurmSwitch& part) {
    const VertexGraph::Vertex self{part.name};
    const std::set<std::string> children = distinctNamesIn(part.children, tally_);
    tally_.addLinks(static_cast<double>(children.size()));
    for (const std::string& child : children) {
      if (!builder_.hasSwitch(child)) {
        throw InputError("the switch {} is never described; is the file cut short?", child);
      }
      graph_.addEdge(self, {child});
    }
    const bool hasOwnNodes = children.empty() || !part.listsAllNodesBelow;
    for (const std::string& node : distinctNamesIn(part.nodes, tally_)) {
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
  bool hasEmptySwitch_ = false;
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
