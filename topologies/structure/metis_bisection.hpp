#pragma once

#include <cstdint>
#include <optional>

#include "fabricsim/topologies/structure/switch_graph.hpp"

namespace fabricsim {

/// The fewest links that METIS cuts to leave exactly `half` of the `nodes` on one side, which is
/// an upper bound on the fewest that do. Nothing if none of its tries could be evened out.
std::optional<std::uint32_t> bisectByMetis(const SwitchGraph& graph, std::uint32_t half,
                                           std::uint32_t nodes);

}  // namespace fabricsim
