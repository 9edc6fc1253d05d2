#include "fabricsim/faults/named_faults.hpp"

#include "fabricsim/faults/link_names.hpp"
#include "fabricsim/faults/regions.hpp"
#include "fabricsim/topologies/graph/name_list.hpp"

namespace fabricsim {
namespace {

std::vector<SwitchId> deadSwitches(const NamedFaults& named, const Topology& topology) {
  std::vector<SwitchId> dead;
  for (const std::string& text : named.switches) {
    dead.push_back(withErrorPlace("dead-switches", [&] { return topology.parseSwitch(text); }));
  }
  const auto add = [&](std::string_view option, const std::vector<std::string>& texts,
                       auto regionNamed) {
    for (const std::string& text : texts) {
      const std::vector<SwitchId> region = withErrorPlace(
          fmt::format("{} '{}'", option, text), [&] { return regionNamed(text, topology); });
      dead.insert(dead.end(), region.begin(), region.end());
    }
  };
  add("dead-blocks", named.blocks, blockNamed);
  add("dead-levels", named.levels, levelNamed);
  add("dead-subtrees", named.subtrees, subtreeNamed);
  return dead;
}

std::vector<NodeId> deadNodes(const NamedFaults& named, const Topology& topology) {
  std::vector<NodeId> dead;
  for (const std::string& text : named.nodes) {
    std::ranges::copy(withErrorPlace("dead-nodes", [&] { return topology.parseHost(text); }),
                      std::back_inserter(dead));
  }
  return dead;
}

}  // namespace

void NamedFaults::declare(OptionSet& options) {
  const OptionSet::Heading heading(options, Option::Section::Faults);
  options.add("dead-switches", "Switches to kill, by id or name, as in 3,7", switches,
              nameList("ID"));
  options.add(
      "dead-links",
      "Links to kill, by their ends, as in 0-1,5-6; 0-1#2 is the second of several parallel links",
      links, nameList("ID-ID"));
  options.add("dead-nodes", "Nodes or hosts to kill, by id or name", nodes, nameList("ID"));
  options.add("dead-blocks", "Blocks of a grid to kill, by shape and first switch, as in 3x2@1,4",
              blocks, blockList());
  options.add(
      "dead-levels",
      "Levels of a tree to kill, where the leaves are level 0; 2@1 is level 2 in group 1 only",
      levels, listOf(anyText("LEVEL[@GROUP]")));
  options.add("dead-subtrees", "Switches of a tree to kill, each with all the switches below it",
              subtrees, nameList("ID"));
}

void NamedFaults::checkIds(const Topology& topology) const {
  deadSwitches(*this, topology);
  deadNodes(*this, topology);
  for (const std::string& text : links) {
    withErrorPlace("dead-links", [&] { checkLinkName(text, topology); });
  }
}

FaultSet NamedFaults::applyTo(const Network& network) const {
  FaultSet faults(network);
  for (const SwitchId id : deadSwitches(*this, network.topology())) {
    faults.killSwitch(id);
  }
  for (const NodeId node : deadNodes(*this, network.topology())) {
    faults.killNode(node);
  }
  for (const std::string& text : links) {
    for (const PortId port :
         withErrorPlace("dead-links", [&] { return linksNamed(text, network); })) {
      faults.killLink(port);
    }
  }
  return faults;
}

}  // namespace fabricsim
