#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "fabricsim/topologies/topology.hpp"

namespace fabricsim {

class PackedCoordinates;

/// A torus, mesh or hypercube, numbered with axis 0 fastest. Each switch has as many nodes.
///
/// A switch's ports run axis 0 +, axis 0 -, axis 1 +, ..., and the nodes' ports come last. An
/// axis of side 2 has one port for both directions, and one of side 1 has none.
class Grid : public Topology {
 public:
  enum class Kind { Torus, Mesh, Hypercube };

  struct Axis {
    int side;
    /// The difference in id between neighbours.
    int stride;
    /// Whether a wrap-around link closes it.
    bool isRing;
    Port plus;
    Port minus;
    /// Its place among sides(), which is how users count axes.
    int number;

    int coordinate(SwitchId id) const { return static_cast<int>(id.value / stride % side); }
    /// The first step of the shortest way between two different positions.
    Port portTowards(int position, int goal) const {
      if (!isRing) {
        return minus +
               (plus - minus) * static_cast<int>(goal > position);  // No branch to mispredict.
      }
      const int ahead = goal > position ? goal - position : goal - position + side;
      // At exactly half a ring, parity shares the traffic between the two ways round.
      return (2 * ahead == side ? position % 2 == 0 : 2 * ahead < side) ? plus : minus;
    }
    int hopsBetween(int position, int goal) const {
      const int offset = goal > position ? goal - position : position - goal;
      return isRing && 2 * offset > side ? side - offset : offset;
    }
    /// Whether it looks the same from every position, as a ring and a single link do.
    bool isSymmetric() const { return isRing || side == 2; }
  };

  /// Throws an InputError for a side below 1, or past the size limits.
  Grid(Kind kind, const std::vector<std::int64_t>& sides, std::int64_t nodesOnSwitch = 1);

  Kind kind() const { return kind_; }
  /// As they were given, sides of 1 included.
  const std::vector<std::int64_t>& sides() const { return sides_; }
  /// The axes that have links, which are those with a side above 1.
  const std::vector<Axis>& axes() const { return axes_; }
  bool hasRing() const { return hasRing_; }
  /// Whether it is a torus or a hypercube, under whatever name.
  bool isSymmetric() const;
  int nodesOnSwitch() const { return nodesOnSwitch_; }
  /// That of the first node.
  Port nodePort() const { return static_cast<Port>(axisOfPort_.size()); }
  /// An index into axes().
  int axisOf(Port port) const { return axisOfPort_[port]; }
  /// Made when they are first needed, as they take memory for each switch.
  const PackedCoordinates& coordinates() const;

  std::string name() const override;
  TopologySize size() const override;
  int portCount(SwitchId /*id*/) const override { return nodePort() + nodesOnSwitch_; }
  void wire(Wiring& wiring) const override;
  int hopsBetween(SwitchId from, SwitchId to) const override;
  std::vector<std::uint64_t> pairsByHops() const override;
  std::vector<std::uint64_t> switchPairsByHops() const override;
  std::string label(SwitchId id) const override;
  /// Also takes coordinates, as in "1,3". Where a switch has several nodes, one more tells which.
  NodeId parseNode(std::string_view text) const override;

  std::optional<Structure> structureByFormula() const override;
  std::vector<std::string> linkKinds() const override {
    return numberedKinds("axis", sides_.size());
  }
  std::size_t linkKind(SwitchId from, SwitchId to) const override;
  NodeArrangement nodeArrangement() const override {
    return nodesOnSwitch_ == 1 ? NodeArrangement{sides_, hasRing_} : NodeArrangement();
  }
  std::optional<UniformSample> uniformSample(double hopBudget) const override;
  void arrange(const Network& network, NetworkLayout& layout) const override;
  bool constructDisjointPaths(SwitchId from, SwitchId to, PathSet& paths) const override;

 private:
  Kind kind_;
  std::vector<std::int64_t> sides_;
  std::vector<Axis> axes_;
  std::vector<int> axisOfPort_;
  std::uint32_t switchCount_ = 1;
  int nodesOnSwitch_ = 1;
  bool hasRing_ = false;
  mutable std::shared_ptr<const PackedCoordinates> coordinates_;
};

}  // namespace fabricsim
