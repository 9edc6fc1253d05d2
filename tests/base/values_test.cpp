#include <set>

#include <gmock/gmock.h>

#include "fabricsim/base/random.hpp"
#include "fabricsim/base/value_kinds.hpp"
#include "tests/support/refusal.hpp"

namespace fabricsim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(Shares, AreTheSameHoweverWritten) {
  EXPECT_THAT(parseShares("0.1, 20%,30 %, 7e-1, 0.07, 7%"), ElementsAre(0.1, 0.2, 0.3, 0.7, 0.07));
  EXPECT_THAT(parseShares("0:0.3:0.1"), ElementsAre(0, 0.1, 0.2, 0.3));
  EXPECT_THAT(parseShares("10%:35%:10%,1"), ElementsAre(0.1, 0.2, 0.3, 1));
}

TEST(Shares, ReadBackAsShown) {
  for (const std::string text :
       {"0:1:0.05", "0.3,0.2,0.1,0", "0,1e-9,0.5,1", "0,0.1,0.2,0.4", "0:0.6:0.1,1%"}) {
    EXPECT_EQ(parseShares(shares().show(parseShares(text))), parseShares(text)) << text;
  }
}

TEST(Shares, AreRefusedWithTheRemedy) {
  const auto refusal = [](const std::string& text) {
    return refusalOf([&] { parseShares(text); });
  };
  EXPECT_THAT(refusal("10"), HasSubstr("did you mean 10%"));
  EXPECT_THAT(refusal("101%"), HasSubstr("100%"));
  EXPECT_THAT(refusal("-0.1"), HasSubstr("negative"));
  EXPECT_THAT(refusal("nan"), HasSubstr("not a number"));
  EXPECT_THAT(refusal(""), HasSubstr("not a number"));
  EXPECT_THAT(refusal("0:1"), HasSubstr("start:stop:step"));
  EXPECT_THAT(refusal("0:1:0"), HasSubstr("never reaches"));
  EXPECT_THAT(refusal("0.5:0.1:0.1"), HasSubstr("never reaches"));
  EXPECT_THAT(refusal("0:50%:1"), HasSubstr("add a %"));
  EXPECT_THAT(refusal("0:1:1e-9"), HasSubstr("larger step"));
}

TEST(Integers, MustBeWholeAndInRange) {
  EXPECT_EQ(parseInteger(" +7 ", 1, 9), 7);
  for (const std::string text : {"7.5", "7x", "", "0x7", "99999999999999999999"}) {
    EXPECT_THAT(refusalOf([&] { parseInteger(text, 1, 9); }), HasSubstr("not a whole number"));
  }
}

TEST(Names, GetASuggestionOnlyIfOneIsNear) {
  const std::vector<std::string> choices{"shortest", "go-back", "all-port"};
  EXPECT_THAT(unknownNameMessage("router", "goback", choices), HasSubstr("mean 'go-back'"));
  EXPECT_THAT(unknownNameMessage("router", "valiant", choices), Not(HasSubstr("did you mean")));
}

TEST(RandomStreams, DifferByEveryLabelAndItsPlace) {
  std::set<std::uint64_t> firstDraws;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    for (std::uint64_t outer = 0; outer < 20; ++outer) {
      for (std::uint64_t inner = 0; inner < 20; ++inner) {
        firstDraws.insert(RandomStream(seed).branch(outer).branch(inner)());
      }
    }
  }
  EXPECT_EQ(firstDraws.size(), 8000);
}

TEST(RandomStreams, SkipTheExcludedValueAndFavourNoOther) {
  RandomStream random(1);
  std::vector<int> counts(5);
  for (int draw = 0; draw < 40'000; ++draw) {
    ++counts.at(random.belowExcept(5, 2));
  }
  const auto even = testing::AllOf(testing::Gt(9700), testing::Lt(10'300));
  EXPECT_THAT(counts, ElementsAre(even, even, 0, even, even));
}

}  // namespace
}  // namespace fabricsim
