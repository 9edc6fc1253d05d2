#pragma once

#include <vector>

#include "fabricsim/base/random.hpp"
#include "fabricsim/base/value_kinds.hpp"

namespace fabricsim {

/// The lengths that packets have, and how often.
struct PacketMix {
  struct Length {
    int flits;
    int weight = 1;
  };

  double meanFlits() const;
  int maxFlits() const;
  double shareOf(const Length& length) const;
  /// A single length leaves the stream as it is.
  int draw(RandomStream& random) const;

  std::vector<Length> lengths;
};

/// "1:3,8:1" gives three packets of 1 flit for each of 8.
ValueKind<std::vector<PacketMix::Length>> packetLengths();

}  // namespace fabricsim
