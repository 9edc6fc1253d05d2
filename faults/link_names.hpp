#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "fabricsim/topologies/network.hpp"

// Users name a link by its two switches with a dash between them. Both functions throw an
// InputError.

namespace fabricsim {

std::pair<SwitchId, SwitchId> linkEndsNamed(std::string_view text, const Topology& topology);

/// One port for each of the parallel links between those switches.
std::vector<PortId> linksNamed(std::string_view text, const Network& network);

}  // namespace fabricsim
