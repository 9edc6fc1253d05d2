#include "fabricsim/topologies/files/joined_hosts.hpp"

#include <map>
#include <set>
#include <utility>

namespace fabricsim {

void joinOrNoteHosts(NetworkFile& file, const ReadSettings& settings) {
  GraphPlan& plan = file.plan;
  std::map<std::string, int> ports;
  for (const GraphPlan::Node& node : plan.nodes) {
    ++ports[node.host];
  }
  std::erase_if(ports, [](const auto& host) { return host.first.empty() || host.second == 1; });
  if (ports.empty()) {
    if (settings.joinsHosts) {
      file.notes.emplace_back(
          "--join-hosts has no effect, as no host is known to have several ports");
    }
    return;
  }
  if (!settings.joinsHosts) {
    file.notes.push_back(
        fmt::format("hosts with several ports ({} in this file, such as {}) become one node for "
                    "each port; --join-hosts makes each host one node",
                    ports.size(), ports.begin()->first));
    return;
  }

  std::map<std::string, NodeId> joined;
  std::set<std::string> names;
  for (GraphPlan::Node& node : std::exchange(plan.nodes, {})) {
    if (const auto known = joined.find(node.host); known != joined.end()) {
      plan.furtherRails.push_back({known->second, std::move(node)});
      continue;
    }
    if (ports.contains(node.host)) {
      joined.emplace(node.host, static_cast<std::uint32_t>(plan.nodes.size()));
      node.name = node.host;
    }
    if (!names.insert(node.name).second) {
      throw InputError("--join-hosts would make two nodes called '{}'; rename one", node.name);
    }
    plan.nodes.push_back(std::move(node));
  }
}

}  // namespace fabricsim
