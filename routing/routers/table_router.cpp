#include "fabricsim/routing/routers/table_router.hpp"

namespace fabricsim {
namespace {

class TableRouter final : public Router {
 public:
  TableRouter(const ForwardingTable& table, const FaultSet& faults)
      : table_(table), faults_(faults) {}

  RouterTraits traits() const override { return {.mayRevisit = false, .ignoresSourceNode = true}; }

  void prepare(RouteState& packet) const override {
    if (table_[packet.destination][packet.target] == noEntry) {
      packet.target = SwitchId();
    }
  }

  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override {
    if (const std::uint16_t exit = table_[packet.destination][here.id()];
        exit != noEntry && faults_.open(here.portId(exit))) {
      steps.push_back({exit});
    }
  }

 private:
  const ForwardingTable& table_;
  const FaultSet& faults_;
};

}  // namespace

std::unique_ptr<const Router> makeTableRouter(const ForwardingTable& table,
                                              const FaultSet& faults) {
  return std::make_unique<TableRouter>(table, faults);
}

}  // namespace fabricsim
