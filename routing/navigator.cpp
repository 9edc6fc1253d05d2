#include "fabricsim/routing/navigator.hpp"

#include <stdexcept>
#include <utility>

#include <fmt/core.h>

namespace fabricsim {

Navigator::Navigator(std::string routerName, std::unique_ptr<const Router> router,
                     const FaultSet& faults)
    : routerName_(std::move(routerName)),
      router_(std::move(router)),
      faults_(&faults),
      traits_(router_->traits()),
      // Enough to cross every channel twice, so a router that backtracks is not cut short.
      mostHops_(2 * static_cast<int>(faults.network().portCount())) {}

void Navigator::start(RouteState& packet, NodeId source, NodeId destination) const {
  packet.source = source;
  packet.destination = destination;
  packet.target = network().switchOf(destination);
  packet.hops = 0;
  packet.vcClass = 0;
  packet.memo = 0;
  packet.notes.clear();
  packet.visited.clear();
  router_->prepare(packet);
}

void Navigator::rejectStep(const SwitchView& here, const RouteState& packet, Step step) const {
  throw std::runtime_error(fmt::format(
      "router '{}' chose port {} and class {} at switch {}, for a packet from node {} to node {}; "
      "that port is dead or missing, or the class is negative",
      routerName_, step.port, step.vcClass, here.id().value, packet.source.value,
      packet.destination.value));
}

void Navigator::rejectEndlessPath(const RouteState& packet) const {
  throw std::runtime_error(
      fmt::format("router '{}' circles: a packet from node {} to node {} has made {} hops",
                  routerName_, packet.source.value, packet.destination.value, packet.hops));
}

}  // namespace fabricsim
