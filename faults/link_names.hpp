#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "fabricsim/topologies/network.hpp"

// Users name a link by its two switches with a dash between them. A node's link is "node:5", or a
// host and its switch with a dash. "#2" behind any of these picks the second of several. The
// functions that read names throw an InputError.

namespace fabricsim {

/// Only for two switches.
std::pair<SwitchId, SwitchId> linkEndsNamed(std::string_view text, const Topology& topology);

/// Checks what it can without a network.
void checkLinkName(std::string_view text, const Topology& topology);

/// A switch's port for each link that the name stands for.
std::vector<PortId> linksNamed(std::string_view text, const Network& network);

/// The links and the share of their rate in a text such as "2-3=25%".
std::pair<std::vector<PortId>, double> slowLinksNamed(std::string_view text,
                                                      const Network& network);

/// The ends of a link between switches, as in "2-3", perhaps by their descriptions.
std::string nameOfLink(PortId port, const Network& network, bool described = false);

/// Such as "#2" for a link between switches; empty unless others run beside it.
std::string numberInTrunk(PortId port, const Network& network);

/// The name of one link of a node, perhaps by the descriptions of its ends.
std::string nameOfRail(NodeId rail, const Network& network, bool described = false);

}  // namespace fabricsim
