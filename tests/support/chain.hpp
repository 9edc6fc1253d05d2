#pragma once

#include <cstdlib>
#include <memory>
#include <utility>

#include "fabricsim/topologies/network.hpp"

namespace fabricsim {

/// A line of switches with one node each, of no built-in family, with links as a test wants them.
class Chain final : public Topology {
 public:
  Chain(std::vector<LinkTraits> links, LinkTraits nodeLinks)
      : links_(std::move(links)), nodeLinks_(nodeLinks) {}

  static Network network(std::vector<LinkTraits> links, LinkTraits nodeLinks = {}) {
    return Network(std::make_shared<Chain>(std::move(links), nodeLinks));
  }

  std::string name() const override { return "chain"; }
  TopologySize size() const override { return {length(), length(), length() - 1, 3 * length()}; }
  int portCount(SwitchId /*id*/) const override { return 3; }
  void wire(Wiring& wiring) const override {
    for (std::uint32_t id = 0; id < length(); ++id) {
      wiring.attach(NodeId(id), SwitchId(id), 2, nodeLinks_);
      if (id > 0) {
        wiring.connect(SwitchId(id - 1), 0, SwitchId(id), 1, links_[id - 1]);
      }
    }
  }
  int hopsBetween(SwitchId from, SwitchId to) const override {
    return std::abs(static_cast<int>(from.value - to.value));
  }
  std::vector<std::uint64_t> pairsByHops() const override {
    std::vector<std::uint64_t> pairs{0};
    for (std::uint64_t hops = 1; hops < length(); ++hops) {
      pairs.push_back(2 * (length() - hops));
    }
    return pairs;
  }
  std::string label(SwitchId id) const override { return std::to_string(id.value); }

 private:
  std::uint32_t length() const { return static_cast<std::uint32_t>(links_.size() + 1); }

  std::vector<LinkTraits> links_;
  LinkTraits nodeLinks_;
};

}  // namespace fabricsim
