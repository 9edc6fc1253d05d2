#pragma once

#include <filesystem>
#include <functional>

#include "fabricsim/routing/tables/table_builder.hpp"

// InfiniBand's linear forwarding tables, as OpenSM, dump_fts and ibroute print them.

namespace fabricsim {

bool looksLikeLftDump(std::string_view top);

/// Throws an InputError that names the file.
TableFile readLftDump(const std::filesystem::path& path, const Network& network);

/// Throws an InputError if the faults part two live adapters, so that no tables could be complete.
void checkStaysOneSubnet(const FaultSet& faults, const Addresses& addresses);

/// In the form that OpenSM's `file` engine loads, a switch at a time. `table` is as tableOf gives
/// it. Packets for the switches themselves take shortest paths.
void writeLftDump(const ForwardingTable& table, const FaultSet& faults,
                  const std::function<void(std::string_view)>& write);

}  // namespace fabricsim
