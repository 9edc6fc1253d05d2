#include "fabricsim/base/units.hpp"

#include <numeric>

#include <gmock/gmock.h>

#include "fabricsim/base/rate.hpp"
#include "tests/support/properties.hpp"
#include "tests/support/refusal.hpp"

namespace fabricsim {
namespace {

TEST(Rate, IsTheFractionThatItsValueCameFrom) {
  checkProperty(300, [] {
    const int flits = anyInteger(1, 700);
    const int cycles = anyInteger(1, 700);
    const int common = std::gcd(flits, cycles);
    RC_ASSERT(Rate::near(1.0 * flits / cycles) == (Rate{flits / common, cycles / common}));
  });
  EXPECT_EQ(Rate::near(54.56F / 100), (Rate{341, 625}));
  EXPECT_THAT(refusalOf([] { Rate::near(1e-6); }), testing::HasSubstr("range of 1/65535"));
}

TEST(Units, TurnEachQuantityIntoTheModelsNumber) {
  const Units units{.bandwidth = 12.5e9, .flitBytes = 64};
  EXPECT_DOUBLE_EQ(units.cycleNanoseconds(), 5.12);
  EXPECT_DOUBLE_EQ(units.gbps(), 100);
  EXPECT_EQ(units.withoutUnits("130ns,7,1 us", Measure::Cycles), "25,7,195");
  EXPECT_EQ(units.withoutUnits("4KiB:3,1kB:1", Measure::Flits), "64:3,16:1");
  EXPECT_EQ(units.withoutUnits("10Gbps:5GBps:10Gb/s", Measure::Rate), "0.1:0.4:0.1");
  EXPECT_EQ(units.withoutUnits("2.56ns", Measure::RealCycles), "0.5");
  EXPECT_EQ(Units().withoutUnits("130ns", Measure::Cycles), "130");
}

TEST(Units, LeaveNamesAlone) {
  EXPECT_EQ(Units().withoutUnits("switch:5s@2us,link:1-3ms=25%@7", Measure::Cycles),
            "switch:5s@2000,link:1-3ms=25%@7");
  EXPECT_FALSE(hasUnits("switch:5s@100", Measure::Cycles));
  EXPECT_FALSE(hasUnits("4KiB", Measure::Cycles));
}

}  // namespace
}  // namespace fabricsim
