#include "fabricsim/reports/page/leading_table.hpp"

#include <gtest/gtest.h>

namespace fabricsim {
namespace {

TEST(LeadingTable, RoundsEachValueToItsInterval) {
  const TextTable table{
      {"topology", "success_ratio", "success_low", "success_high", "exact", "packets"},
      {"007", "0.123456", "0.11111", "0.13579", "5.14559e-70", "5"},
      {"b", "1", "", "", "12345.678", "6"}};
  EXPECT_EQ(leadingTable(table, {"topology", "success_ratio", "success_low", "exact"}),
            (TextTable{{"topology", "success_ratio", "exact"},
                       {"007", "0.123 [0.111, 0.136]", "< 0.000001"},
                       {"b", "1", "12346"}}));
}

}  // namespace
}  // namespace fabricsim
