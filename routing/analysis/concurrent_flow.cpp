#include "fabricsim/routing/analysis/concurrent_flow.hpp"

#include <cmath>
#include <numeric>

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <boost/property_map/function_property_map.hpp>

#include "fabricsim/routing/paths/shortest_ways.hpp"

namespace fabricsim {
namespace {

/// Shortest paths to one switch, by any lengths of the live channels.
class PathTree {
 public:
  explicit PathTree(const FaultSet& faults)
      : distances(faults.network().switchCount()), exits(faults.network().switchCount()) {
    const Network& network = faults.network();
    std::vector<std::pair<std::uint32_t, std::uint32_t>> ends;
    std::vector<PortId> channels;
    for (const PortId port : network.ports()) {
      if (faults.open(port)) {
        ends.emplace_back(network.owner(port).value, network.neighbour(port).value);
        channels.push_back(network.peer(port));
      }
    }
    reversed_ = Graph(boost::edges_are_sorted, ends.begin(), ends.end(), channels.begin(),
                      network.switchCount());
  }

  void grow(SwitchId target, const IdVector<PortId, double>& lengths) {
    const auto lengthOf = [&](Graph::edge_descriptor edge) { return lengths[reversed_[edge]]; };
    boost::dijkstra_shortest_paths_no_color_map(
        reversed_, target.value,
        boost::distance_map(distances.data())
            .weight_map(boost::make_function_property_map<Graph::edge_descriptor>(lengthOf))
            .visitor(ExitRecorder{{}, &exits}));
  }

  IdVector<SwitchId, double> distances;
  IdVector<SwitchId, PortId> exits;

 private:
  using Graph =
      boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, PortId,
                                         boost::no_property, std::uint32_t, std::uint32_t>;

  struct ExitRecorder : boost::default_dijkstra_visitor {
    // NOLINTNEXTLINE(readability-identifier-naming): Boost chooses the name.
    void edge_relaxed(Graph::edge_descriptor edge, const Graph& graph) const {
      (*exits)[SwitchId(target(edge, graph))] = graph[edge];
    }
    IdVector<SwitchId, PortId>* exits;
  };

  Graph reversed_;
};

/// A channel's length grows exponentially with its use. Each destination's flow is moved from
/// longer stretches to shortest ones, as in traffic assignment, which lowers the busiest channel's
/// use. The same lengths give the proof. The steeper they grow, the closer both ends of the bracket
/// come.
class FlowSolver {
 public:
  FlowSolver(const FaultSet& faults, const SwitchDemands& demands)
      : faults_(faults),
        network_(faults.network()),
        demands_(demands),
        tree_(faults),
        flows_(network_.switchCount()),
        flits_(network_.portCount()),
        lengths_(network_.portCount()),
        marks_(network_.switchCount()) {
    for (const SwitchId target : network_.switches()) {
      if (!demands[target].empty()) {
        targets_.push_back(target);
      }
    }
  }

  IdealThroughput solve(double enough) {
    constexpr double closeEnough = 1e-4;
    constexpr double quickWork = 3e7;
    constexpr int quickRounds = 100;
    constexpr int maxRounds = 500;
    constexpr int passesInRound = 2;
    spreadEvenly();
    IdealThroughput best;
    const double roundWork = static_cast<double>(targets_.size()) * network_.portCount();
    for (int round = 0; round < maxRounds; ++round) {
      if (measure(best); best.low >= enough) {
        return best;
      }
      const double width = std::min(best.high, enough) / best.low - 1;
      if (width <= (round < quickRounds && round * roundWork < quickWork ? closeEnough
                                                                         : widestIdealBracket)) {
        return best;
      }

      for (int pass = 0; pass < passesInRound; ++pass) {
        for (const SwitchId target : targets_) {
          improve(target);
        }
      }
    }
    return best;
  }

 private:
  double rateOf(PortId channel) const { return network_.traits(channel).rate().value(); }

  /// Over all shortest paths, which is already best in many symmetric networks.
  void spreadEvenly() {
    Ways ways;
    for (const SwitchId target : targets_) {
      findShortestWays(faults_, target, ways);
      flows_[target].resize(network_.portCount());
      IdVector<SwitchId, double> passing = demands_[target];
      for (auto id = ways.order.rbegin(); id != ways.order.rend(); ++id) {
        for (const PortId port : ways.from(*id)) {
          const double share = passing[*id] / static_cast<double>(ways.from(*id).size());
          flows_[target][port] = share;
          flits_[port] += share;
          passing[network_.neighbour(port)] += share;
        }
      }
    }
  }

  /// The small constant keeps paths over idle channels short.
  void setLength(PortId channel) {
    lengths_[channel] =
        (std::exp(steepness_ * (flits_[channel] / (rateOf(channel) * busiest_) - 1)) + 1e-12) /
        rateOf(channel);
  }

  /// Improves `best` by the present flow and lengths, and makes the lengths steeper if they are
  /// what keeps the bracket wide.
  void measure(IdealThroughput& best) {
    busiest_ = 0;
    for (const PortId port : network_.ports()) {
      busiest_ = std::max(busiest_, flits_[port] / rateOf(port));
    }
    if (busiest_ == 0 || 1 / busiest_ > best.low) {
      best.low = 1 / busiest_;
      best.flits = flits_;
    }
    if (busiest_ == 0) {
      return;
    }
    double capacity = 0;
    double travelled = 0;
    double least = 0;
    for (const PortId port : network_.ports()) {
      if (faults_.open(port)) {
        setLength(port);
        capacity += lengths_[port] * rateOf(port);
        travelled += lengths_[port] * flits_[port];
      }
    }
    for (const SwitchId target : targets_) {
      tree_.grow(target, lengths_);
      least = std::inner_product(demands_[target].begin(), demands_[target].end(),
                                 tree_.distances.begin(), least);
    }
    if (capacity / least < best.high) {
      best.high = capacity / least;
      best.lengths = lengths_;
    }
    const double detours = travelled - least;
    worthMoving_ = 0.9 * detours / static_cast<double>(targets_.size() * network_.portCount());
    if (capacity * busiest_ - travelled > detours) {
      steepness_ = std::min(2 * steepness_, 1e7);
      for (const PortId port : network_.ports()) {
        setLength(port);
      }
    }
  }

  void improve(SwitchId target) {
    tree_.grow(target, lengths_);
    const IdVector<PortId, double>& flows = flows_[target];
    for (const PortId port : network_.ports()) {
      if (flows[port] > 0 && port != tree_.exits[network_.owner(port)] &&
          flows[port] * (lengths_[port] + tree_.distances[network_.neighbour(port)] -
                         tree_.distances[network_.owner(port)]) >
              worthMoving_ &&
          findStretches(port, target)) {
        move(flows_[target]);
      }
    }
  }

  /// Follows the flow from `first` until it meets the shortest path from the same switch. Fails if
  /// the flow circles before that.
  bool findStretches(PortId first, SwitchId target) {
    const IdVector<PortId, double>& flows = flows_[target];
    const std::uint64_t onShortest = ++mark_;
    const std::uint64_t onLonger = ++mark_;
    for (SwitchId at = network_.owner(first); at != target;
         at = network_.neighbour(tree_.exits[at])) {
      marks_[at] = onShortest;
    }
    marks_[target] = onShortest;
    longer_.assign(1, first);
    SwitchId end = network_.neighbour(first);
    for (; marks_[end] != onShortest; end = network_.neighbour(longer_.back())) {
      const auto exits = flows.begin() + network_.portId(end, 0).value;
      const auto fullest = std::max_element(exits, exits + network_.portCount(end));
      if (std::exchange(marks_[end], onLonger) == onLonger || *fullest <= 0) {
        return false;
      }
      longer_.emplace_back(static_cast<std::uint32_t>(fullest - flows.begin()));
    }
    shorter_.clear();
    for (SwitchId at = network_.owner(first); at != end; at = network_.neighbour(shorter_.back())) {
      shorter_.push_back(tree_.exits[at]);
    }
    return true;
  }

  /// As much as makes the two stretches equally long.
  void move(IdVector<PortId, double>& flows) {
    double slowest = std::numeric_limits<double>::max();
    const auto lengthOf = [&](const std::vector<PortId>& stretch) {
      double length = 0;
      for (const PortId port : stretch) {
        length += lengths_[port];
        slowest = std::min(slowest, rateOf(port));
      }
      return length;
    };
    const double ratio = lengthOf(longer_) / lengthOf(shorter_);
    double amount = std::log(ratio) * slowest * busiest_ / (2 * steepness_);
    for (const PortId port : longer_) {
      amount = std::min(amount, flows[port]);
    }
    const auto add = [&](const std::vector<PortId>& stretch, double more) {
      for (const PortId port : stretch) {
        flows[port] += more;
        flits_[port] += more;
        setLength(port);
      }
    };
    if (amount > 0) {
      add(longer_, -amount);
      add(shorter_, amount);
    }
  }

  const FaultSet& faults_;
  const Network& network_;
  const SwitchDemands& demands_;
  std::vector<SwitchId> targets_;
  PathTree tree_;
  /// By destination, and their sum.
  IdVector<SwitchId, IdVector<PortId, double>> flows_;
  IdVector<PortId, double> flits_;
  IdVector<PortId, double> lengths_;
  /// The use of the busiest channel at load 1, when it was last measured.
  double busiest_ = 0;
  double steepness_ = 10;
  /// A flow times its detour is worth moving from just below the mean of all such products on.
  double worthMoving_ = 0;

  // Working memory of findStretches.
  IdVector<SwitchId, std::uint64_t> marks_;
  std::uint64_t mark_ = 0;
  std::vector<PortId> longer_;
  std::vector<PortId> shorter_;
};

}  // namespace

IdealThroughput maximumConcurrentFlow(const FaultSet& faults, const SwitchDemands& demands,
                                      double enough) {
  return FlowSolver(faults, demands).solve(enough);
}

}  // namespace fabricsim
