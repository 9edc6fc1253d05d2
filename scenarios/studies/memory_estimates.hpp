#pragma once

#include "fabricsim/sim/channels.hpp"

// What a trial takes, in bytes, from the sizes of its arrays. They are known before anything is
// built, so that a job too large is refused at once.

namespace fabricsim {

/// The wired network, its fault sets, what can be reached in them, and a router's tables.
inline double networkBytes(const Topology& topology) {
  const TopologySize size = topology.size();
  return 20.0 * size.ports + 8.0 * size.switchLinks + 48.0 * size.switches + 8.0 * size.nodes;
}

/// An empty fabric.
inline double fabricBytes(const Topology& topology, const FabricConfig& config) {
  const TopologySize size = topology.size();
  const double channelBytes =
      sizeof(LinkEnd) + sizeof(Lane) * std::max(0.0, 1.0 * config.vcs - LinkEnd::inlineLanes);
  return channelBytes * (size.ports + size.nodes) + 20.0 * size.switches + 8.0 * size.nodes;
}

/// Each node's random streams and next packet.
inline double sourcesBytes(const Topology& topology) { return 120.0 * topology.size().nodes; }

/// With their events, and the room that their array takes as it grows.
inline double packetsBytes(double packets) { return 1.5 * sizeof(Packet) * packets; }

/// The most packets that the buffers can hold.
inline double packetCapacity(const Topology& topology, const FabricConfig& config) {
  const int inBuffer = config.bufferFlits / config.packetFlits;
  return 1.0 * topology.size().ports * config.vcs * inBuffer;
}

}  // namespace fabricsim
