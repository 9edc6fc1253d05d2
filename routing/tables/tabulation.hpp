#pragma once

#include "fabricsim/routing/navigator.hpp"
#include "fabricsim/routing/paths/balanced_table.hpp"

// Between routers and the forwarding tables that express them. These tables also give the port at
// each destination's own switch.

namespace fabricsim {

/// The table must outlive it. It has one class, and drops a packet at a hole or a dead port.
std::unique_ptr<const Router> makeTableRouter(const ForwardingTable& table, const FaultSet& faults);

/// The router's routes between live nodes, and shortest paths from the switches that none of them
/// passes. Throws an InputError that says why no table can express them.
ForwardingTable tableOf(Navigator& navigator);

/// The first port of a shortest surviving path from each switch.
IdVector<SwitchId, std::uint16_t> shortestExits(const FaultSet& faults, SwitchId target);

}  // namespace fabricsim
