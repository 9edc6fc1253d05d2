#pragma once

#include "fabricsim/sim/fabric/cut_through/channels.hpp"

namespace fabricsim {

/// A view of Channels that are plain. It answers the calls of a hop as they would, with a third of
/// the instructions.
class PlainChannels {
 public:
  explicit PlainChannels(Channels& channels)
      : ends_(&channels[PortId(0)]), vcs_(channels.vcs()), classCount_(channels.classCount()) {}

  LinkEnd& operator[](PortId end) const { return ends_[end.value]; }
  Lane& lane(PortId end, int vc) const { return (*this)[end].lanes[vc]; }
  void addCredits(PortId sender, int vc, int flits) const { lane(sender, vc).credits += flits; }

  Cycle outputFreeAt(PortId end) const { return (*this)[end].outputSlot; }
  Cycle inputFreeAt(PortId end) const { return (*this)[end].inputSlot; }
  /// The end must be free.
  int holdOutput(PortId end, Cycle now, int flits) const {
    (*this)[end].outputSlot = now + flits;
    return flits;
  }
  int holdInput(PortId end, Cycle now, int flits) const {
    (*this)[end].inputSlot = now + flits;
    return flits;
  }

  Channels::Room emptiestOfClass(PortId sender, int vcClass) const {
    return emptiest(sender, std::min(vcClass, classCount_ - 1), classCount_);
  }
  Channels::Room emptiestOfAll(PortId sender) const { return emptiest(sender, 0, 1); }

 private:
  /// One number ranks a lane by its credits and then by its place, so that nothing branches on
  /// them.
  Channels::Room emptiest(PortId sender, int firstVc, int stride) const {
    constexpr unsigned lanes = LinkEnd::inlineLanes;
    unsigned best = 0;
    for (int vc = firstVc; vc < vcs_; vc += stride) {
      best = std::max(best, lane(sender, vc).credits * lanes + (lanes - 1 - vc));
    }
    return {static_cast<int>(lanes - 1 - best % lanes), static_cast<int>(best / lanes)};
  }

  LinkEnd* ends_;
  int vcs_;
  int classCount_;
};

}  // namespace fabricsim
