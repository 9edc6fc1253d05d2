#pragma once

#include <tuple>
#include <utility>
#include <vector>

#include "fabricsim/sim/packet.hpp"
#include "fabricsim/sim/pool.hpp"

namespace fabricsim {

/// The packets that wait in switches. Each virtual channel is a first-in first-out list, and
/// the heads of a switch's lists stand in one line: by arrival, and then by input port.
class InputBuffers {
 public:
  InputBuffers(const Network& network, int vcs)
      : vcs_(vcs), tails_(std::size_t{network.portCount()} * vcs), lines_(network.switchCount()) {}

  /// The link to the first packet in a switch's line; Packet::nextInLine leads on from there.
  PacketId& line(SwitchId id) { return lines_[id]; }
  PacketId line(SwitchId id) const { return lines_[id]; }

  /// Appends a packet to its buffer, and tells whether it is the head.
  bool push(Pool<Packet>& packets, PacketId id) {
    Packet& packet = packets[id];
    packet.nextInBuffer = PacketId();
    const PacketId before = std::exchange(tailOf(packet), id);
    if (before.valid()) {
      packets[before].nextInBuffer = id;
      return false;
    }
    joinLine(packets, id, lines_[packet.at]);
    return true;
  }

  /// Removes the head that `link` leads to. Returns its buffer's new head, if any, which arrived
  /// later and so joins the line at or after `link`.
  PacketId pop(Pool<Packet>& packets, PacketId& link) {
    const Packet& packet = packets[link];
    link = packet.nextInLine;
    if (packet.nextInBuffer.valid()) {
      joinLine(packets, packet.nextInBuffer, link);
    } else {
      tailOf(packet) = PacketId();
    }
    return packet.nextInBuffer;
  }

 private:
  PacketId& tailOf(const Packet& packet) {
    return tails_[std::size_t{packet.entry.value} * vcs_ + packet.vc];
  }

  static void joinLine(Pool<Packet>& packets, PacketId id, PacketId& from) {
    const auto rank = [&](PacketId of) {
      return std::tie(packets[of].readyAt, packets[of].entry.value);
    };
    PacketId* link = &from;
    while (link->valid() && rank(*link) < rank(id)) {
      link = &packets[*link].nextInLine;
    }
    packets[id].nextInLine = std::exchange(*link, id);
  }

  int vcs_;
  std::vector<PacketId> tails_;
  IdVector<SwitchId, PacketId> lines_;
};

}  // namespace fabricsim
