#include "fabricsim/scenarios/inputs/placement_file.hpp"

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"
#include "fabricsim/base/text_file.hpp"
#include "fabricsim/scenarios/inputs/row_file.hpp"

namespace fabricsim {

std::vector<NodeId> readPlacement(const std::filesystem::path& path, const Topology& topology) {
  std::vector<NodeId> nodes;
  std::vector<bool> isTaken(topology.size().nodes);
  readLines(path, [&](std::string_view line) {
    if (line.empty() || line.starts_with('#') || (nodes.empty() && canonicalName(line) == "node")) {
      return;
    }
    // "0,5" could be a rank with its node, two nodes, or one node's coordinates.
    if (line.find(',') != std::string_view::npos) {
      throw InputError("'{}' has a comma; write one node on each line, by its number or name",
                       line);
    }
    const NodeId node = nodeIn(std::string(line), topology);
    if (isTaken[node.value]) {
      throw InputError("node {} is listed twice, and a node runs one rank", line);
    }
    isTaken[node.value] = true;
    nodes.push_back(node);
  });
  if (nodes.empty()) {
    throw InputError("'{}' lists no node", path.string());
  }
  return nodes;
}

}  // namespace fabricsim
