#include "fabricsim/routing/switch_set.hpp"

namespace fabricsim {

void SwitchSet::grow() {
  constexpr std::size_t firstSize = 64;
  if (empty()) {
    slots_.resize(firstSize + 1);
    size() = 0;
    return;
  }
  const std::uint32_t count = size();
  const std::vector<SwitchId> members(slots_.begin(), slots_.end() - 1);
  slots_.assign(2 * members.size() + 1, SwitchId());
  size() = count;
  for (const SwitchId id : members) {
    if (id.valid()) {
      slots_[slotFor(id)] = id;
    }
  }
}

}  // namespace fabricsim
