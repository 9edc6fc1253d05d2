#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace fabricsim {
namespace {

using testing::HasSubstr;

TEST(NamesInFigures, KeepTheirBackslashesInATooltip) {
  const ScratchFolder folder;
  folder.write("net.csv", "rack\\North,b\\G\nb\\G,c\nc,rack\\North\n");
  ASSERT_EQ(runFabricsim("draw net.csv --out net.svg", folder).status, 0);
  EXPECT_THAT(folder.read("net.svg"), HasSubstr(R"(xlink:title="rack\North")"));
  EXPECT_THAT(folder.read("net.svg"), HasSubstr(R"(xlink:title="b\G")"));
}

TEST(NamesInLatex, SayWhenTheyNeedAUnicodeEngine) {
  const ScratchFolder folder;
  folder.write("latin.csv", "Zürich,Łódź\n");
  folder.write("greek.csv", "Zürich,Αθήνα\n");
  EXPECT_THAT(runFabricsim("failures latin.csv --format latex", folder).out,
              testing::StartsWith("\\begin{tabular}"));
  EXPECT_THAT(runFabricsim("failures greek.csv --format latex", folder).out, HasSubstr("LuaLaTeX"));
}

}  // namespace

}  // namespace fabricsim
