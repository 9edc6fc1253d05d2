#pragma once

#include <memory>
#include <string>

#include "fabricsim/base/value_kinds.hpp"
#include "fabricsim/topologies/graph/graph.hpp"

/// A ring of switches with a node each, round a hub that has none.
inline std::shared_ptr<const fabricsim::Topology> makeWheel(std::string_view parameters) {
  using fabricsim::SwitchId;
  const auto rim = static_cast<std::uint32_t>(fabricsim::parseInteger(parameters, 3, 1000));
  fabricsim::GraphPlan plan{"wheel:" + std::to_string(rim)};
  for (std::uint32_t index = 0; index < rim; ++index) {
    plan.switches.push_back({std::to_string(index)});
    plan.nodes.push_back({std::to_string(index), SwitchId(index)});
    plan.links.push_back({SwitchId(index), SwitchId((index + 1) % rim)});
    plan.links.push_back({SwitchId(index), SwitchId(rim)});
  }
  plan.switches.push_back({std::to_string(rim), "hub"});
  return std::make_shared<fabricsim::Graph>(std::move(plan));
}
