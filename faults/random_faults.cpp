#include "fabricsim/faults/random_faults.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fabricsim {

ValueKind<FaultKind> faultKinds() {
  return oneOf<FaultKind>({{"switches", FaultKind::Switches}, {"links", FaultKind::Links}});
}

std::uint32_t partCount(const Topology& topology, FaultKind kind) {
  return kind == FaultKind::Switches ? topology.size().switches : topology.size().switchLinks;
}

std::uint32_t faultsAtRate(double rate, std::uint32_t parts) {
  // In binary, 0.285 x 100 falls just short of the half that it is in decimal.
  constexpr double roundingSlack = 1 + 1e-14;
  return static_cast<std::uint32_t>(std::floor(rate * parts * roundingSlack + 0.5));
}

RandomFaults::RandomFaults(const FaultSet& fixed, FaultKind kind)
    : fixed_(&fixed), kind_(kind), parts_(partCount(fixed.network().topology(), kind)) {
  if (kind == FaultKind::Switches) {
    for (const SwitchId id : fixed.network().switches()) {
      if (!fixed.switchDead(id)) {
        candidates_.push_back(id.value);
      }
    }
  } else {
    for (const PortId port : fixed.network().switchLinks()) {
      if (!fixed.linkDead(port)) {
        candidates_.push_back(port.value);
      }
    }
  }
}

std::uint32_t RandomFaults::drawnCount(double rate) const {
  return std::min(faultsAtRate(rate, parts_), static_cast<std::uint32_t>(candidates_.size()));
}

std::uint32_t RandomFaults::deadCount(double rate) const {
  return parts_ - static_cast<std::uint32_t>(candidates_.size()) + drawnCount(rate);
}

bool RandomFaults::variesAt(double rate) const {
  return drawnCount(rate) > 0 && drawnCount(rate) < candidates_.size();
}

FaultSet RandomFaults::draw(double rate, std::uint64_t seed, std::uint64_t index) const {
  const std::uint32_t count = drawnCount(rate);
  RandomStream random = RandomStream(seed).branch("faults").branch(count).branch(index);
  FaultSet faults = *fixed_;
  std::vector<std::uint32_t> left = candidates_;
  for (std::uint32_t drawn = 0; drawn < count; ++drawn) {
    std::swap(left[random.below(static_cast<std::uint32_t>(left.size()))], left.back());
    if (kind_ == FaultKind::Switches) {
      faults.killSwitch(SwitchId(left.back()));
    } else {
      faults.killLink(PortId(left.back()));
    }
    left.pop_back();
  }
  return faults;
}

}  // namespace fabricsim
