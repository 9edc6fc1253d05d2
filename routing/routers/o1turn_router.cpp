#include "fabricsim/routing/routers/axis_order_router.hpp"
#include "fabricsim/routing/routers/further_routers.hpp"

namespace fabricsim {
namespace {

class O1turnRouter : public AxisOrderRouter {
 public:
  explicit O1turnRouter(const Grid& grid) : AxisOrderRouter(grid, rotatedOrders(grid)) {}

  RouterTraits traits() const override {
    return {.classes = AxisOrderRouter::traits().classes, .mayRevisit = false, .draws = true};
  }
};

}  // namespace

RouterEntry o1turnRouter() {
  return {"o1turn",
          "On a grid of two axes: each packet takes the axes in the order xy or yx, at random",
          [](const FaultSet& faults) {
            return std::make_unique<O1turnRouter>(*faults.network().topology().as<Grid>());
          },
          [](const Topology& topology) {
            return isOfFamily<Grid>(topology) && topology.as<Grid>()->axes().size() == 2;
          }};
}

}  // namespace fabricsim
