#include "fabricsim/routing/router_registry.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "fabricsim/routing/axis_order.hpp"
#include "fabricsim/routing/routers/adaptive_router.hpp"
#include "fabricsim/routing/routers/axis_order_router.hpp"
#include "fabricsim/routing/routers/graph_router.hpp"
#include "fabricsim/routing/routers/grid_router.hpp"
#include "fabricsim/routing/routers/multipath_router.hpp"
#include "fabricsim/routing/routers/optimal_router.hpp"
#include "fabricsim/routing/routers/tree_go_back_router.hpp"
#include "fabricsim/routing/routers/tree_router.hpp"
#include "fabricsim/routing/routers/up_down_router.hpp"

namespace fabricsim {
namespace {

constexpr int everyPort = std::numeric_limits<int>::max();

const Tree* asTree(const Topology& topology) { return dynamic_cast<const Tree*>(&topology); }
bool isGrid(const Topology& topology) { return dynamic_cast<const Grid*>(&topology) != nullptr; }
bool fitsAny(const Topology& /*topology*/) { return true; }

std::unique_ptr<const Router> makeMinimal(const FaultSet& faults, int portsTried) {
  const Topology& topology = faults.network().topology();
  if (const Tree* tree = asTree(topology)) {
    return std::make_unique<TreeRouter>(*tree, faults, portsTried);
  }
  if (!isGrid(topology)) {
    return std::make_unique<GraphRouter>(faults, portsTried, false);
  }
  return std::make_unique<GridRouter>(dynamic_cast<const Grid&>(topology), faults, portsTried,
                                      GridRouter::WhenStuck::Drop);
}

std::unique_ptr<const Router> makeGoBack(const FaultSet& faults) {
  const Topology& topology = faults.network().topology();
  if (const Tree* tree = asTree(topology)) {
    return std::make_unique<TreeGoBackRouter>(*tree, faults);
  }
  if (!isGrid(topology)) {
    return std::make_unique<GraphRouter>(faults, everyPort, true);
  }
  return std::make_unique<GridRouter>(dynamic_cast<const Grid&>(topology), faults, everyPort,
                                      GridRouter::WhenStuck::Detour);
}

std::unique_ptr<const Router> makeOptimal(const FaultSet& faults) {
  return std::make_unique<OptimalRouter>(faults, makeMinimal(faults, everyPort));
}

std::unique_ptr<const Router> makeAdaptive(const FaultSet& faults) {
  return std::make_unique<AdaptiveRouter>(faults.network().topology(),
                                          makeMinimal(faults, everyPort));
}

/// A router that takes only shortest paths, and tries some number of ports for each hop.
RouterEntry minimalRouter(std::string name, std::string help, int portsTried,
                          bool (*fits)(const Topology&)) {
  return {std::move(name), std::move(help),
          [=](const FaultSet& faults) { return makeMinimal(faults, portsTried); }, fits,
          [=](const Topology& topology) {
            if (const Tree* tree = asTree(topology)) {
              return treePathGroups(*tree, portsTried);
            }
            return portsTried == 1 && topology.knowsAllDistances() ? singlePathGroups(topology)
                                                                   : std::vector<PathGroup>{};
          }};
}

const Grid& gridOf(const FaultSet& faults) {
  return dynamic_cast<const Grid&>(faults.network().topology());
}

/// Like xyz, it gives each packet one shortest path, so it has the same exact curves.
RouterEntry orderedRouter(std::string name, std::string help,
                          std::function<std::vector<AxisOrder>(const Grid&)> ordersOn) {
  return {.name = std::move(name),
          .help = std::move(help),
          .make =
              [ordersOn = std::move(ordersOn)](const FaultSet& faults) {
                return std::make_unique<AxisOrderRouter>(gridOf(faults), ordersOn(gridOf(faults)));
              },
          .fits = isGrid,
          .pathGroups = singlePathGroups,
          .keepsTrails = false};
}

std::optional<RouterEntry> xyzVariant(const std::string& name) {
  const std::optional<std::vector<int>> leading = axesNamedBy(name);
  if (!leading) {
    return std::nullopt;
  }
  RouterEntry entry = orderedRouter(name, "xyz in another order", [=](const Grid& grid) {
    return std::vector<AxisOrder>{orderStartingWith(*leading, grid)};
  });
  const int highest = std::ranges::max(*leading);
  entry.fits = [=](const Topology& topology) {
    return isGrid(topology) && highest < std::ssize(dynamic_cast<const Grid&>(topology).sides());
  };
  entry.misfit = [=](const Topology& topology) -> std::string {
    const auto* grid = dynamic_cast<const Grid*>(&topology);
    return grid == nullptr
               ? ""
               : fmt::format("it names axis {}, and the last is axis {}; leave that one out",
                             highest, grid->sides().size() - 1);
  };
  return entry;
}

RouterEntry xyzRouter() {
  RouterEntry entry = minimalRouter(
      "xyz", "Axis by axis on a grid, as shortest is; zyx or xyz:2-1-0 gives another order", 1,
      isGrid);
  entry.variant = xyzVariant;
  return entry;
}

}  // namespace

const RouterEntry& RouterRegistry::find(std::string_view name) const {
  const std::string wanted = canonicalName(name);
  const auto isWanted = [&](const RouterEntry& entry) {
    return canonicalName(entry.name) == wanted;
  };
  if (std::ranges::none_of(entries(), isWanted)) {
    for (const RouterEntry& entry : entries()) {
      if (std::optional<RouterEntry> variant =
              entry.variant ? entry.variant(wanted) : std::nullopt) {
        return variants_.try_emplace(wanted, std::move(*variant)).first->second;
      }
    }
  }
  return Registry::find(name);
}

RouterRegistry builtInRouters() {
  RouterRegistry routers("router");
  const auto add = [&](RouterEntry entry) {
    entry.keepsTrails = false;
    routers.add(std::move(entry));
  };
  add(minimalRouter("shortest", "One fixed shortest path; drops at the first fault", 1, fitsAny));
  add(xyzRouter());
  add(orderedRouter("rotated", "Packets take the rotations of xyz's axis order in turn",
                    rotatedOrders));
  add(minimalRouter("one-port", "Shortest, with one more port to try at a fault", 2, fitsAny));
  add(minimalRouter("all-port", "Shortest, with every up port or axis to try at a fault", everyPort,
                    fitsAny));
  add({"go-back", "All-port, with a detour where that would drop the packet", makeGoBack});
  add({"optimal", "Knows every fault and takes a shortest surviving path", makeOptimal});
  add({"updown", "Up*/down* tables rebuilt round the faults; needs one virtual channel",
       [](const FaultSet& faults) { return std::make_unique<UpDownRouter>(faults); }});
  add({"adaptive", "The shortest way with the most free credits; all-port is its escape",
       makeAdaptive});
  add({"multipath", "Packets take the disjoint paths that survive in turn",
       [](const FaultSet& faults) { return std::make_unique<MultipathRouter>(faults); }});
  return routers;
}

const RouterEntry& findRouter(const RouterRegistry& routers, std::string_view name,
                              const Topology& topology) {
  const RouterEntry& router = routers.find(name);
  if (!router.fits(topology)) {
    if (const std::string cause = router.misfit ? router.misfit(topology) : ""; !cause.empty()) {
      throw InputError("router '{}' does not fit {}: {}", router.name, topology.name(), cause);
    }
    std::vector<std::string> fitting;
    for (const RouterEntry& entry : routers.entries()) {
      if (entry.fits(topology)) {
        fitting.push_back(entry.name);
      }
    }
    throw InputError("router '{}' does not fit {}; the routers that do are: {}", router.name,
                     topology.name(), join(fitting, ", "));
  }
  return router;
}

}  // namespace fabricsim
