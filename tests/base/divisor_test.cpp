#include "fabricsim/base/divisor.hpp"

#include <climits>

#include "tests/support/properties.hpp"

namespace fabricsim {
namespace {

TEST(Divisor, DividesAsTheProcessorDoes) {
  checkProperty(300, [] {
    const int divisor = anyInteger(1, 1 << anyInteger(0, 30));
    const int multiple = divisor * anyInteger(1, (INT_MAX - 1) / divisor);
    for (const int number : {0, multiple - 1, multiple, multiple + 1, INT_MAX}) {
      RC_ASSERT(number / Divisor(divisor) == number / divisor);
      RC_ASSERT(number % Divisor(divisor) == number % divisor);
    }
  });
}

}  // namespace
}  // namespace fabricsim
