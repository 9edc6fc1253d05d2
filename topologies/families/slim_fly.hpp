#pragma once

#include "fabricsim/topologies/graph/graph.hpp"

namespace fabricsim {

/// The McKay-Miller-Širáň graph of a prime power q, which Besta and Hoefler call Slim Fly: two
/// halves of q groups of q switches, with a diameter of 2.
class SlimFly : public Graph {
 public:
  /// By default a switch has half as many nodes as links, rounded up. Throws an InputError unless q
  /// is a prime power, and past the limits.
  SlimFly(std::int64_t q, std::optional<std::int64_t> nodesOnSwitch);

  std::vector<std::uint64_t> pairsByHops() const override {
    return nodePairsFrom(switchPairsByHops(), size().switches, size().nodes / size().switches);
  }
  std::vector<std::uint64_t> switchPairsByHops() const override;
  bool knowsAllDistances() const override { return true; }
  std::vector<std::string> linkKinds() const override { return {"local", "global"}; }
  std::size_t linkKind(SwitchId from, SwitchId to) const override {
    return from.value / q_ == to.value / q_ ? 0 : 1;
  }
  void arrange(const Network& network, NetworkLayout& layout) const override;

 private:
  std::uint32_t q_;
};

}  // namespace fabricsim
