#include "fabricsim/base/random.hpp"

// Unlike the standard library's, Boost's distributions give the same numbers everywhere.
#include <boost/random/uniform_int_distribution.hpp>

namespace fabricsim {

RandomStream RandomStream::branch(std::string_view label) const {
  RandomStream stream = branch(label.size());
  for (const char letter : label) {
    stream = stream.branch(static_cast<unsigned char>(letter));
  }
  return stream;
}

std::uint32_t RandomStream::below(std::uint32_t bound) {
  return boost::random::uniform_int_distribution<std::uint32_t>(0, bound - 1)(*this);
}

std::uint32_t RandomStream::belowExcept(std::uint32_t bound, std::uint32_t excluded) {
  const std::uint32_t drawn = below(bound - 1);
  return drawn < excluded ? drawn : drawn + 1;
}

}  // namespace fabricsim
