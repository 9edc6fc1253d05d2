#include "fabricsim/routing/router_registry.hpp"

#include <limits>
#include <utility>

#include "fabricsim/routing/routers/adaptive_router.hpp"
#include "fabricsim/routing/routers/graph_router.hpp"
#include "fabricsim/routing/routers/grid_router.hpp"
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

}  // namespace

RouterRegistry builtInRouters() {
  RouterRegistry routers("router");
  const auto add = [&](RouterEntry entry) {
    entry.keepsTrails = false;
    routers.add(std::move(entry));
  };
  add(minimalRouter("shortest", "One fixed shortest path; drops at the first fault", 1, fitsAny));
  add(minimalRouter("xyz", "Axis by axis on a grid, where it is the same as shortest", 1, isGrid));
  add(minimalRouter("one-port", "Shortest, with one more port to try at a fault", 2, fitsAny));
  add(minimalRouter("all-port", "Shortest, with every up port or axis to try at a fault", everyPort,
                    fitsAny));
  add({"go-back", "All-port, with a detour where that would drop the packet", makeGoBack});
  add({"optimal", "Knows every fault and takes a shortest surviving path", makeOptimal});
  add({"updown", "Up*/down* tables rebuilt round the faults; needs one virtual channel",
       [](const FaultSet& faults) { return std::make_unique<UpDownRouter>(faults); }});
  add({"adaptive", "The shortest way with the most free credits; all-port is its escape",
       makeAdaptive});
  return routers;
}

const RouterEntry& findRouter(const RouterRegistry& routers, std::string_view name,
                              const Topology& topology) {
  const RouterEntry& router = routers.find(name);
  if (!router.fits(topology)) {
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
