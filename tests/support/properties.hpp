#pragma once

#include <sstream>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "fabricsim/faults/random_faults.hpp"
#include "tests/support/networks.hpp"
#include "tests/support/sanitized.hpp"

namespace fabricsim {

/// Checks a RapidCheck property on the same cases every time.
template <typename Property>
void checkProperty(int cases, Property property) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = isSanitized ? (cases + 2) / 3 : cases;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << message.str();
}

/// From `least` to `most`, both included.
inline int anyInteger(int least, int most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

inline Network anyNetwork() { return networkOf(*rc::gen::elementOf(smallSpecs())); }

/// Some dead switches and some dead links; now and then none of either.
inline FaultSet anyFaults(const Network& network) {
  const auto rate = [] { return anyInteger(0, 2) == 0 ? 0 : anyInteger(0, 30) / 100.0; };
  const int seed = anyInteger(0, 1'000'000);
  const FaultSet healthy(network);
  const FaultSet switches = RandomFaults(healthy, FaultKind::Switches).draw(rate(), seed, 0);
  return RandomFaults(switches, FaultKind::Links).draw(rate(), seed, 1);
}

}  // namespace fabricsim
