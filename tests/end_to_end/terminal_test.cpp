#include <sstream>

#include <gmock/gmock.h>

#include "fabricsim/base/text.hpp"
#include "tests/support/program.hpp"

namespace fabricsim {
namespace {

using testing::HasSubstr;

std::size_t widthOf(const std::string& text) {
  std::size_t width = 0;
  std::istringstream lines(replaceAll(text, "\r", ""));
  for (std::string line; std::getline(lines, line);) {
    width = std::max(width, line.size());
  }
  return width;
}

TEST(Terminal, GetsEveryValueOfATableWithinItsWidth) {
  for (const std::string command :
       {"latency mesh:3x3 torus:3x3 --loads 0.1,0.2", "describe mesh:3x3",
        "describe mesh:3x3 torus:3x3 hypercube:3 mikant:2,2 --all"}) {
    const std::string piped = runFabricsim(command).out;
    const std::string shown = runScript(R"(script -qc "stty cols 50; '$fabricsim' )" + command +
                                        R"( 2>/dev/null" /dev/null)")
                                  .out;
    EXPECT_GT(widthOf(piped), 50);
    EXPECT_LE(widthOf(shown), 50) << shown;
    std::istringstream words(piped);
    for (std::string word; words >> word;) {
      EXPECT_THAT(shown, HasSubstr(word));
    }
  }
}

TEST(Terminal, HearsNothingOfAPipeThatCloses) {
  const ScratchFolder folder;
  EXPECT_EQ(runScript(R"("$fabricsim" route mesh:8x8 | head -1)").err, "");
  const ProgramRun run = runScript(
      R"(set -o pipefail; "$fabricsim" route mesh:8x8 --format csv --quiet --out . | head -1)",
      folder);
  EXPECT_EQ(run.err, "");
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(parseResults(folder.read("route.csv")).size(), 64 * 63);
}

TEST(Terminal, GetsNoMessageInsideARowWhenBothStreamsShareAPipe) {
  for (const std::string format : {"table", "csv"}) {
    const std::string command = R"("$fabricsim" route mesh:5x5 --format )" + format;
    const std::string both = runScript(command + " --out . 2>&1 | cat").out;
    EXPECT_THAT(both, HasSubstr("wrote"));
    EXPECT_THAT(both, HasSubstr(runScript(command).out));
  }
}

TEST(Terminal, SeesProgressMoveDuringOneLongTrial) {
  const ProgramRun run = runScript(R"sh(
      endless="latency mesh:8x8 --loads 0.1 --cycles 1000000000"
      script -qfc "echo \$\$ >pid; exec '$fabricsim' $endless" screen >/dev/null &
      states() { tr '\r' '\n' <screen | grep -a ' 0/1 trials' | sort -u | wc -l; }
      for _ in {1..1200}; do (($(states) > 1)) && break; sleep 0.05; done
      states; kill "$(<pid)"; wait)sh");
  EXPECT_GT(std::stoi(run.out), 1);
}

TEST(Terminal, GetsHelpUnderHeadingsWithTheCommonOptionsFirst) {
  const std::string help = runFabricsim("latency --help").out;
  std::size_t place = 0;
  for (const char* text :
       {"Common options:", "--loads", "--out", "Traffic:", "--hotspots",
        "Switches and links:", "--vcs", "Wormhole switching:", "--credit-delay"}) {
    place = help.find(text, place);
    ASSERT_NE(place, std::string::npos) << text;
  }
}

}  // namespace
}  // namespace fabricsim
