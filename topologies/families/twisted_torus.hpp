#pragma once

#include "fabricsim/topologies/families/grid.hpp"
#include "fabricsim/topologies/graph/graph.hpp"

namespace fabricsim {

/// A torus whose sides are k and 2k, in which the wrap-around link of a short axis also moves k
/// along every long axis (Cámara and others). It looks the same from every switch.
class TwistedTorus : public Graph {
 public:
  /// Throws an InputError for other sides, or past the limits.
  explicit TwistedTorus(const std::vector<std::int64_t>& sides);

  std::vector<std::uint64_t> pairsByHops() const override;
  std::vector<std::uint64_t> switchPairsByHops() const override { return pairsByHops(); }
  bool knowsAllDistances() const override { return true; }
  NodeId parseNode(std::string_view text) const override;
  std::vector<std::string> linkKinds() const override { return mesh_.linkKinds(); }
  std::size_t linkKind(SwitchId from, SwitchId to) const override;
  NodeArrangement nodeArrangement() const override { return mesh_.nodeArrangement(); }
  void arrange(const Network& network, NetworkLayout& layout) const override {
    mesh_.arrange(network, layout);
  }

 private:
  /// All its links but those that wrap round.
  Grid mesh_;
};

}  // namespace fabricsim
