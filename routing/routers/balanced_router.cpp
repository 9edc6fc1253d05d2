#include "fabricsim/base/error.hpp"
#include "fabricsim/routing/paths/balanced_table.hpp"
#include "fabricsim/routing/routers/further_routers.hpp"
#include "fabricsim/routing/rules/class_timetable.hpp"

namespace fabricsim {
namespace {

/// The table's ways to one switch form a tree, which gives their order without a search.
void findWaysOfTable(const Network& network, const IdVector<SwitchId, std::uint16_t>& exits,
                     SwitchId target, const ClassTimetable::Holders& holders, Ways& ways) {
  ways.hops.resize(network.switchCount());
  ways.ranges.resize(network.switchCount());
  ways.ports.clear();
  ways.order.assign(1, target);
  std::ranges::fill(ways.hops, Topology::unreachable);
  ways.hops[target] = 0;
  ways.ranges[target] = {};
  std::vector<PortId> climb;
  for (const SwitchId start : IdRange<SwitchId>(static_cast<std::uint32_t>(exits.size()))) {
    if (exits[start] == noEntry ||
        !(holders.empty() || holders[network.portId(start, exits[start]).value])) {
      continue;
    }
    SwitchId at = start;
    for (; ways.hops[at] == Topology::unreachable; at = network.neighbour(climb.back())) {
      climb.push_back(network.portId(at, exits[at]));
    }
    for (int hops = ways.hops[at]; !climb.empty(); climb.pop_back()) {
      const SwitchId id = network.owner(climb.back());
      const auto place = static_cast<std::uint32_t>(ways.ports.size());
      ways.hops[id] = ++hops;
      ways.ranges[id] = {place, place + 1};
      ways.ports.push_back(climb.back());
      ways.order.push_back(id);
    }
  }
}

ClassTimetable timetableOf(const ForwardingTable& table, const FaultSet& faults) {
  const Network& network = faults.network();
  Ways ways;
  return {faults, network.railCount(),
          [&](std::size_t index, const ClassTimetable::Holders& holders) -> const Ways& {
            const NodeId destination(static_cast<std::uint32_t>(index));
            findWaysOfTable(network, table[destination], network.switchOf(destination), holders,
                            ways);
            return ways;
          }};
}

class BalancedRouter : public Router {
 public:
  explicit BalancedRouter(const FaultSet& faults)
      : table_(balancedTable(faults)), timetable_(timetableOf(table_, faults)) {}

  RouterTraits traits() const override {
    return {.classes = timetable_.classCount(),
            .mayRevisit = false,
            .reordersClasses = true,
            .ignoresSourceNode = true};
  }

  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override {
    if (const auto& exits = table_[packet.destination];
        !exits.empty() && exits[here.id()] != noEntry) {
      steps.push_back(
          {exits[here.id()], timetable_.classOf(here, exits[here.id()], packet.vcClass)});
    }
  }

 private:
  ForwardingTable table_;
  ClassTimetable timetable_;
};

std::unique_ptr<const Router> makeBalanced(const FaultSet& faults) {
  // Whether `usual` comes here depends on the faults, so no check of the network alone has told.
  const Topology& topology = faults.network().topology();
  if (const std::string cause = whyTooLargeForTables(topology); !cause.empty()) {
    throw InputError("{} has faults, so it needs the tables of the router balanced, but {}",
                     topology.name(), cause);
  }
  return std::make_unique<BalancedRouter>(faults);
}

}  // namespace

RouterEntry balancedRouter() {
  return refusing(
      {"balanced", "Tables of shortest surviving paths that keep the busiest channel light",
       makeBalanced},
      whyTooLargeForTables);
}

}  // namespace fabricsim
