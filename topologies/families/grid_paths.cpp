#include "fabricsim/topologies/families/grid_paths.hpp"

#include <boost/container/small_vector.hpp>

namespace fabricsim {
namespace {

/// The shortest way along one axis.
struct Leg {
  Port port;
  int hops;
};

Port opposite(const Grid::Axis& axis, Port port) { return axis.plus + axis.minus - port; }

}  // namespace

// The shortest paths stay in the box that the legs span, where rotating the axes keeps them apart.
// Each of the others leaves the box along an axis and to a side of its own.
void constructDisjointPaths(const Grid& grid, SwitchId from, SwitchId to, PathSet& paths) {
  boost::container::small_vector<Leg, 8> legs;
  for (const Grid::Axis& axis : grid.axes()) {
    const int position = axis.coordinate(from);
    const int goal = axis.coordinate(to);
    legs.push_back({axis.portTowards(position, goal), axis.hopsBetween(position, goal)});
  }

  for (std::size_t index = 0; index < legs.size(); ++index) {
    const auto add = [&](Leg first, Leg last) {
      paths.startPath();
      paths.extend(first.port, first.hops);
      for (std::size_t later = index + 1; later < index + legs.size(); ++later) {
        const Leg leg = legs[later < legs.size() ? later : later - legs.size()];
        paths.extend(leg.port, leg.hops);
      }
      paths.extend(last.port, last.hops);
    };
    const Grid::Axis& axis = grid.axes()[index];
    if (const Leg leg = legs[index]; leg.hops > 0) {
      add(leg, {});
      if (const Port back = opposite(axis, leg.port); axis.isRing) {
        add({back, axis.side - leg.hops - 1}, {back, 1});
      }
      continue;
    }
    if (axis.isRing || axis.coordinate(from) + 1 < axis.side) {
      add({axis.plus, 1}, {axis.minus, 1});
    }
    if (axis.isRing || axis.coordinate(from) > 0) {
      add({axis.minus, 1}, {axis.plus, 1});
    }
  }
}

bool Grid::constructDisjointPaths(SwitchId from, SwitchId to, PathSet& paths) const {
  fabricsim::constructDisjointPaths(*this, from, to, paths);
  return true;
}

}  // namespace fabricsim
