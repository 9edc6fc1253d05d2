#pragma once

#include <optional>
#include <vector>

#include "fabricsim/faults/reachability.hpp"

namespace fabricsim {

/// The links by which a packet leaves its source and reaches its destination.
struct RailPair {
  NodeId source;
  NodeId destination;
};

/// Which rails of two nodes their packets take in turn: of the pairs that a surviving path joins,
/// those that are nearest in the healthy network.
class RailChoice {
 public:
  /// `faults` must outlive it. It knows them as they are now.
  explicit RailChoice(const FaultSet& faults);

  /// At least one pair, though it may have no path.
  std::vector<RailPair> between(NodeId source, NodeId destination) const;

  /// Calls visit(pair, its share of the packets) for each of those.
  template <typename Visit>
  void forEach(NodeId source, NodeId destination, Visit visit) const {
    if (!reachability_) {
      visit(RailPair{source, destination}, 1.0);
      return;
    }
    const std::vector<RailPair> pairs = between(source, destination);
    for (const RailPair pair : pairs) {
      visit(pair, 1.0 / static_cast<double>(pairs.size()));
    }
  }

 private:
  const FaultSet* faults_;
  /// Only where there is a choice.
  std::optional<Reachability> reachability_;
};

}  // namespace fabricsim
