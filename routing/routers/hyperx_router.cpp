#include "fabricsim/routing/routers/further_routers.hpp"
#include "fabricsim/topologies/families/hyperx.hpp"

namespace fabricsim {
namespace {

/// One hop puts an axis right, so the order of the axes leaves no cycle.
class HyperXRouter : public Router {
 public:
  explicit HyperXRouter(const HyperX& hyperX) : hyperX_(hyperX) {}

  RouterTraits traits() const override { return {.mayRevisit = false}; }

  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override {
    if (const Port exit = hyperX_.portTowards(here.id(), packet.target);
        here.usable(exit, packet)) {
      steps.push_back({exit});
    }
  }

 private:
  const HyperX& hyperX_;
};

}  // namespace

std::unique_ptr<const Router> makeHyperXRouter(const HyperX& hyperX, const FaultSet& /*faults*/) {
  return std::make_unique<HyperXRouter>(hyperX);
}

}  // namespace fabricsim
