#include "all_headers.inc"

#include <gtest/gtest.h>

namespace {

// Release 1 had a drawing's Layout too, and the linker kept one of the two destructors.
TEST(AllHeaders, GoInOneFileWhereLayoutIsTheLattices) {
  EXPECT_EQ(fabricsim::Layout({8, 4}, {2, 1}).volume, 16);
}

}  // namespace
