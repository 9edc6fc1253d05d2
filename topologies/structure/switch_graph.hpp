#pragma once

#include <cstdint>
#include <vector>

#include "fabricsim/topologies/graph/graph_plan.hpp"
#include "fabricsim/topologies/network.hpp"

namespace fabricsim {

/// A network as the searches for its structure see it: which switches are linked, and how often.
class SwitchGraph {
 public:
  using Vertex = std::uint32_t;

  struct Neighbour {
    Vertex vertex;
    /// Above 1 where links run in parallel.
    int links;
  };

  explicit SwitchGraph(const Network& network);
  explicit SwitchGraph(const GraphPlan& plan);

  std::uint32_t size() const { return static_cast<std::uint32_t>(neighbours_.size()); }
  /// Each once, in order of their ids.
  const std::vector<Neighbour>& neighbours(Vertex vertex) const { return neighbours_[vertex]; }
  /// The length of all those lists together.
  std::uint64_t arcCount() const { return arcCount_; }
  std::uint32_t nodesOn(Vertex vertex) const { return nodesOn_[vertex]; }

  int degree(Vertex vertex) const;
  int linksBetween(Vertex one, Vertex other) const;
  /// The first of those with the fewest neighbours.
  Vertex loneliest() const;

 private:
  void link(SwitchId one, SwitchId other);
  void mergeParallelLinks();

  std::vector<std::vector<Neighbour>> neighbours_;
  std::vector<std::uint32_t> nodesOn_;
  std::uint64_t arcCount_ = 0;
};

}  // namespace fabricsim
