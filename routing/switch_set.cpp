#include "fabricsim/routing/switch_set.hpp"

namespace fabricsim {

void SwitchSet::grow() {
  constexpr std::size_t firstSize = 64;
  if (slots_.empty()) {
    slots_.resize(firstSize);
    return;
  }
  const std::vector<SwitchId> members = slots_;
  slots_.assign(2 * members.size(), SwitchId());
  for (const SwitchId id : members) {
    if (id.valid()) {
      slots_[slotFor(id)] = id;
    }
  }
}

}  // namespace fabricsim
