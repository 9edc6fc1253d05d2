#pragma once

#include <string>

#include <fmt/format.h>
#include <simgrid/s4u.hpp>

#include "tests/support/program.hpp"

namespace fabricsim {

/// Loads one of SimGrid's own networks, with hosts named 0, 1 and so on. XML is the way to build
/// it that SimGrid 3 and 4 share. SimGrid 4 crashes on a cluster outside a zone. Without a `shape`
/// it is a star.
inline void loadCluster(const simgrid::s4u::Engine& engine, std::uint32_t hosts,
                        const std::string& shape = "") {
  const ScratchFolder folder;
  folder.write("cluster.xml", fmt::format(R"(<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <zone id="world" routing="Full">
    <cluster id="cluster" prefix="" suffix="" radical="0-{}" speed="1f" bw="1Bps" lat="1s"
             sharing_policy="SHARED" {}/>
  </zone>
</platform>)",
                                          hosts - 1, shape));
  engine.load_platform(folder.path() / "cluster.xml");
}

inline simgrid::s4u::Host* clusterHost(std::uint32_t number) {
  return simgrid::s4u::Host::by_name(std::to_string(number));
}

}  // namespace fabricsim
