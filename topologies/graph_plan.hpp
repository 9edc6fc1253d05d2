#pragma once

#include <string>
#include <vector>

#include "fabricsim/topologies/network.hpp"

namespace fabricsim {

/// Any network, spelled out: what readers and generators make, and writers take.
struct GraphPlan {
  struct Switch {
    std::string name;
    /// What else the file says of it.
    std::string remark;
  };
  struct Node {
    std::string name;
    SwitchId at;
    LinkTraits traits;
    std::string remark;
  };
  struct Link {
    SwitchId from;
    SwitchId to;
    LinkTraits traits;
  };

  std::string name;
  IdVector<SwitchId, Switch> switches;
  IdVector<NodeId, Node> nodes;
  std::vector<Link> links;
};

}  // namespace fabricsim
