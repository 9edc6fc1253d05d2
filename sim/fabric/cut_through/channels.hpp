#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "fabricsim/sim/cycle.hpp"
#include "fabricsim/sim/fabric/cut_through/packet.hpp"
#include "fabricsim/sim/fabric/fabric_config.hpp"

namespace fabricsim {

/// One virtual channel at a link's end, in both directions.
struct Lane {
  /// The flits that this end may still put into the buffer at the far end.
  int credits = 0;
  /// The newest packet in the buffer at this end.
  PacketId tail;
};

/// One end of a link: the channel that leaves it, and the input that the opposite channel feeds.
/// A hop costs mostly the cache lines that it touches, so an end fills exactly one.
struct alignas(64) LinkEnd {
  static constexpr int inlineLanes = 4;

  /// The first cycles with room for another flit.
  Cycle outputFreeAt() const { return cycleOf(outputSlot); }
  Cycle inputFreeAt() const { return cycleOf(inputSlot); }
  /// Each tells how many cycles the packet's flits take from `now`.
  int holdOutput(Cycle now, int flits) { return hold(outputSlot, now, flits); }
  int holdInput(Cycle now, int flits) { return hold(inputSlot, now, flits); }

  /// Tested for `width == 1`, the compiler would drop the test and always divide.
  Cycle cycleOf(Cycle slot) const { return width > 1 ? slot / width : slot; }
  int hold(Cycle& slot, Cycle now, int flits) const {
    slot = std::max(slot, now * width) + flits;
    return cyclesOnLink(static_cast<int>(slot - now * width), width);
  }

  /// The first free slots. A cycle has `width` of them, and a flit takes one, or as many as its
  /// link's period.
  Cycle outputSlot = 0;
  Cycle inputSlot = 0;
  PortId peer;
  /// None if the peer is a node.
  SwitchId neighbour;
  int delay = 0;
  std::uint16_t width = 1;
  /// Whether a packet waits for this channel's next credit.
  bool starved = false;
  /// Whether the link, or a switch at one of its ends, has failed during the run.
  bool broken = false;
  std::array<Lane, inlineLanes> lanes;
};

/// The state of every link, and the credits that its senders hold. Nodes have ends of their own,
/// numbered after the switches' ports.
class Channels : public CreditView {
 public:
  struct Room {
    int vc;
    int flits;
  };

  Channels(const Network& network, const FabricConfig& config);

  /// Virtual channel v serves class v mod `count`.
  void setClassCount(int count) { classCount_ = count; }
  int classCount() const { return classCount_; }
  /// Where a class has many virtual channels, remembers its emptiest. From then on, credits may
  /// change only by addCredits.
  void rememberRooms();

  /// Whether any link carries more than a flit in a cycle.
  bool hasWideLinks() const { return hasWideLinks_; }

  /// Whether every link carries one flit in a cycle, and all lanes lie in their ends.
  bool arePlain() const { return !hasWideLinks_ && periods_.empty() && moreLanes_.empty(); }
  int vcs() const { return vcs_; }

  /// None for a switch's port.
  NodeId nodeAt(PortId end) const {
    return end.value < switchPorts_ ? NodeId() : NodeId(end.value - switchPorts_);
  }
  LinkEnd& operator[](PortId end) { return ends_[end]; }
  const LinkEnd& operator[](PortId end) const { return ends_[end]; }

  Cycle outputFreeAt(PortId end) const { return ends_[end].outputFreeAt(); }
  Cycle inputFreeAt(PortId end) const { return ends_[end].inputFreeAt(); }
  /// As those of a LinkEnd, but at any rate. A switch drains a slow link's buffers at full speed.
  int holdOutput(PortId end, Cycle now, int flits) {
    return periods_.empty() ? ends_[end].holdOutput(now, flits)
                            : holdSlots(ends_[end].outputSlot, ends_[end].width, now,
                                        Cycle{flits} * periods_[end]);
  }
  int holdInput(PortId end, Cycle now, int flits) {
    return periods_.empty() ? ends_[end].holdInput(now, flits)
                            : holdSlots(ends_[end].inputSlot, ends_[end].width, now,
                                        Cycle{flits} * std::min(periods_[end], ends_[end].width));
  }
  void setRate(PortId end, Rate rate);

  Lane& lane(PortId end, int vc) {
    return vc < LinkEnd::inlineLanes ? ends_[end].lanes[vc] : moreLanes_[indexOf(end, vc)];
  }
  int credits(PortId end, int vc) const {
    return (vc < LinkEnd::inlineLanes ? ends_[end].lanes[vc] : moreLanes_[indexOf(end, vc)])
        .credits;
  }

  void addCredits(PortId sender, int vc, int flits) {
    lane(sender, vc).credits += flits;
    if (!rooms_.empty()) {
      reviseRoom(sender, vc);
    }
  }

  /// A class beyond the last stays in the last.
  int classUsed(int vcClass) const { return std::min(vcClass, classCount_ - 1); }
  Room emptiestOfClass(PortId sender, int vcClass) const {
    return rooms_.empty() ? emptiest(sender, classUsed(vcClass), classCount_)
                          : rooms_[std::size_t{sender.value} * classCount_ + classUsed(vcClass)];
  }
  Room emptiestOfAll(PortId sender) const { return emptiest(sender, 0, 1); }

  int freeFlits(PortId port, int vcClass) const override {
    return emptiestOfClass(port, vcClass).flits;
  }

  int queuedFlits(PortId port) const override {
    int queued = 0;
    for (int vc = 0; vc < vcs_; ++vc) {
      queued += bufferFlits_ - credits(port, vc);
    }
    return queued;
  }

 private:
  static int holdSlots(Cycle& slot, int width, Cycle now, Cycle count);

  void reviseRoom(PortId sender, int vc);

  std::size_t indexOf(PortId end, int vc) const {
    return std::size_t{end.value} * (vcs_ - LinkEnd::inlineLanes) + (vc - LinkEnd::inlineLanes);
  }

  /// The lowest-numbered wins a tie.
  Room emptiest(PortId sender, int firstVc, int stride) const {
    Room best{firstVc, credits(sender, firstVc)};
    for (int vc = firstVc + stride; vc < vcs_; vc += stride) {
      const int flits = credits(sender, vc);
      best = flits > best.flits ? Room{vc, flits} : best;
    }
    return best;
  }

  std::uint32_t switchPorts_;
  int vcs_;
  int bufferFlits_;
  int classCount_ = 1;
  bool hasWideLinks_ = false;
  IdVector<PortId, LinkEnd> ends_;
  std::vector<Lane> moreLanes_;
  /// For each class of each end; empty unless they are remembered.
  std::vector<Room> rooms_;
  /// Empty while all rates are whole numbers.
  IdVector<PortId, std::uint16_t> periods_;
};

}  // namespace fabricsim
