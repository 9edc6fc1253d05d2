#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "fabricsim/base/divisor.hpp"
#include "fabricsim/topologies/topology.hpp"

namespace fabricsim {

/// A k-ary n-tree: alone (fat tree), two that share their roots (Clos), or two that are each
/// other's roots (MiKANT).
///
/// Every switch has 2k ports. Ports 0 ... k-1 lead up and the rest down, to nodes on a leaf. A
/// Clos root uses its first k as the down ports into group 1.
class Tree : public Topology {
 public:
  enum class Kind { Mikant, FatTree, Clos };

  /// Where a switch stands. Roots count as group 0.
  struct Place {
    int group;
    int level;
    /// Its n-1 digits, as a number in base k.
    int value;
  };

  /// Throws an InputError unless k, n >= 2, and past the size limits.
  Tree(Kind kind, std::int64_t k, std::int64_t n);

  static std::string_view familyName(Kind kind);

  Kind kind() const { return kind_; }
  int k() const { return k_; }
  int n() const { return n_; }
  int groupCount() const { return kind_ == Kind::FatTree ? 1 : 2; }
  /// k to the power of 0 ... n.
  int power(int exponent) const { return powers_[exponent]; }
  /// What is left of a number without that many of its lowest digits.
  int highDigits(int value, int dropped) const { return value / divisors_[dropped]; }
  int digit(int value, int position) const { return highDigits(value, position) % divisors_[1]; }

  Place place(SwitchId id) const {
    const int row = highDigits(static_cast<int>(id.value), n_ - 1);
    const int value = static_cast<int>(id.value) - row * rowSize();
    if (row >= groupCount() * (n_ - 1)) {
      return {0, n_ - 1, value};
    }
    return row < n_ - 1 ? Place{0, row, value} : Place{1, row - (n_ - 1), value};
  }
  SwitchId switchAt(Place place) const {
    const int row = isRoot(place) ? groupCount() * (n_ - 1) : place.group * (n_ - 1) + place.level;
    return SwitchId(row * rowSize() + place.value);
  }

  bool isRoot(Place place) const { return place.level == n_ - 1; }
  /// Whether the up ports lead across to the other group.
  bool crosses(Place place) const { return kind_ == Kind::Mikant && place.level == n_ - 2; }
  /// The first of the k down ports; `group` matters only at a Clos root.
  Port firstDownPort(Place place, int group) const { return isRoot(place) && group == 1 ? 0 : k_; }
  /// Where up port `port` leads.
  Place above(Place place, Port port) const;

  std::string name() const override;
  TopologySize size() const override;
  int portCount(SwitchId /*id*/) const override { return 2 * k_; }
  void wire(Wiring& wiring) const override;
  int hopsBetween(SwitchId from, SwitchId to) const override;
  std::vector<std::uint64_t> pairsByHops() const override;
  std::string label(SwitchId id) const override;

  /// By the level of a link's lower end.
  std::vector<std::string> linkKinds() const override { return numberedKinds("level", n_ - 1); }
  std::size_t linkKind(SwitchId from, SwitchId to) const override {
    return std::min(place(from).level, place(to).level);
  }
  std::optional<Structure> structureByFormula() const override;
  NodeArrangement nodeArrangement() const override { return {.treeArity = k_}; }
  std::optional<UniformSample> uniformSample(double hopBudget) const override;
  void arrange(const Network& network, NetworkLayout& layout) const override;

 private:
  int rowSize() const { return rowSize_; }
  int rowCount() const { return groupCount() * (n_ - 1) + (kind_ == Kind::Mikant ? 0 : 1); }
  int hopsBetweenGroups() const { return 2 * (n_ - 1) - (kind_ == Kind::Mikant ? 1 : 0); }

  Kind kind_;
  int k_;
  int n_;
  int rowSize_;
  std::vector<int> powers_;
  std::vector<Divisor> divisors_;
};

}  // namespace fabricsim
