#include "fabricsim/routing/routers/booksim/booksim_routers.hpp"

#include "fabricsim/routing/paths/shortest_ways.hpp"
#include "fabricsim/routing/routers/further_routers.hpp"
#include "fabricsim/topologies/families/chip_networks.hpp"
#include "fabricsim/topologies/families/dragonfly.hpp"
#include "fabricsim/topologies/families/grid.hpp"
#include "fabricsim/topologies/families/tree.hpp"

namespace fabricsim {
namespace {

template <bool HasRings>
bool isCube(const Topology& topology) {
  const auto* grid = topology.as<Grid>();
  return grid != nullptr && std::ranges::all_of(grid->axes(), [&](const Grid::Axis& axis) {
           return axis.isRing == HasRings && axis.side == grid->axes().front().side;
         });
}

bool isFatTree(const Topology& topology) {
  return isOfFamily<Tree>(topology) && topology.as<Tree>()->kind() == Tree::Kind::FatTree;
}

std::vector<RouterEntry> booksimFunctions() {
  using namespace booksim;
  const auto entry = [](const char* name, bool (*fits)(const Topology&), auto make,
                        auto... settings) {
    return RouterEntry{.name = fmt::format("booksim:{}", name),
                       .help = "One of BookSim's routing functions",
                       .make = [=](const FaultSet& faults) { return make(faults, settings...); },
                       .fits = fits,
                       .keepsTrails = false};
  };
  constexpr auto isChipMesh = isOfFamily<ConcentratedMesh>;
  constexpr auto isFlatfly = isOfFamily<FlattenedButterfly>;
  return {entry("dim-order-ni-mesh", isCube<false>, dimensionOrder, GridClasses::Destination),
          entry("dim-order-pni-mesh", isCube<false>, dimensionOrder, GridClasses::Coordinate),
          entry("xy-yx-mesh", isCube<false>, eitherOrder),
          entry("romm-mesh", isCube<false>, romm),
          entry("dim-order-torus", isCube<true>, dimensionOrder, GridClasses::Descending),
          entry("dim-order-bal-torus", isCube<true>, dimensionOrder, GridClasses::Balanced),
          entry("dim-order-ni-torus", isCube<true>, dimensionOrder, GridClasses::Destination),
          entry("dor-cmesh", isChipMesh, concentratedMesh, AxisOrders::Rising, true),
          entry("dor-no-express-cmesh", isChipMesh, concentratedMesh, AxisOrders::Rising, false),
          entry("xy-yx-cmesh", isChipMesh, concentratedMesh, AxisOrders::Either, true),
          entry("xy-yx-no-express-cmesh", isChipMesh, concentratedMesh, AxisOrders::Either, false),
          entry("ran-min-flatfly", isFlatfly, flattenedButterfly, AxisOrders::Rising),
          entry("xyyx-flatfly", isFlatfly, flattenedButterfly, AxisOrders::Either),
          entry("valiant-flatfly", isFlatfly, flattenedButterfly, AxisOrders::ByWaypoint),
          entry("min-dragonflynew", isOfFamily<Dragonfly>, dragonfly, false),
          entry("ugal-dragonflynew", isOfFamily<Dragonfly>, dragonfly, true),
          entry("anca-fattree", isFatTree, lessLoadedOfTwo),
          refusing(entry("min-anynet", nullptr, leastLatency), whyTooLargeForTables)};
}

}  // namespace

RouterEntry booksimRouter() {
  RouterEntry entry{
      .name = "booksim",
      .help = "One of BookSim's own routing functions, named as in booksim:dim-order-torus",
      .fits = [](const Topology& /*topology*/) { return false; }};
  entry.variant = [](const std::string& name) {
    const std::vector<RouterEntry> functions = booksimFunctions();
    const auto found = std::ranges::find(functions, name, &RouterEntry::name);
    return found != functions.end() ? std::optional(*found) : std::nullopt;
  };
  entry.misfit = [](const Topology& topology) {
    std::vector<std::string> names;
    for (const RouterEntry& function : booksimFunctions()) {
      if (function.fits(topology)) {
        names.push_back(function.name);
      }
    }
    return "name one of its functions: " + join(names, ", ");
  };
  return entry;
}

}  // namespace fabricsim
