#include "all_headers.inc"

#include <gtest/gtest.h>

namespace {

// Of two classes with one name, the linker would keep one destructor.
TEST(AllHeaders, GoInOneFileWhereLayoutIsTheLattices) {
  EXPECT_EQ(fabricsim::Layout({8, 4}, {2, 1}).volume, 16);
}

}  // namespace
