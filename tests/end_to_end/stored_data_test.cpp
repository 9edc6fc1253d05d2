
#include <gmock/gmock.h>

#include "tests/support/program.hpp"

// What users stored with a release must open whole. Later releases may add columns.

namespace fabricsim {
namespace {

/// The stored values that were wrong, by their column and text, with what is right.
const std::map<std::pair<std::string, std::string>, std::string> corrections{
    // No packet can arrive in under 9 cycles.
    {{"latency_low", "8.352797895"}, "9"}};

Results corrected(Results rows) {
  for (Result& row : rows) {
    for (auto& [column, text] : row.fields) {
      text = corrections.contains({column, text}) ? corrections.at({column, text}) : text;
    }
  }
  return rows;
}

void expectSameColumns(const std::string& released, const std::string& present) {
  const Results before = corrected(parseResults(released));
  const Results now = parseResults(present);
  ASSERT_FALSE(before.empty());
  ASSERT_EQ(now.size(), before.size());
  for (std::size_t row = 0; row < before.size(); ++row) {
    EXPECT_THAT(now[row].fields, testing::IsSupersetOf(before[row].fields)) << "row " << row + 1;
  }
}

/// The files under tests/stored never change. Whatever changes a format must still read them.
class Format1 : public testing::Test {
 protected:
  void SetUp() override {
    std::filesystem::copy(sourceFolder() / "tests/stored/format-1", folder.path() / "stored");
  }

  /// Without gnuplot, since only the numbers count.
  ProgramRun succeed(const std::string& arguments) const {
    ProgramRun run = runScript("PATH=/none \"$fabricsim\" " + arguments, folder);
    EXPECT_EQ(run.status, 0) << run.err;
    return run;
  }

  void expectStoredResults() const {
    for (const std::string name : {"sweep", "latency", "latency-series", "latency-packets",
                                   "latency-channels", "failures", "collective", "halo"}) {
      SCOPED_TRACE(name);
      expectSameColumns(folder.read("stored/" + name + ".csv"), folder.read(name + ".csv"));
    }
  }

  ScratchFolder folder;
};

TEST_F(Format1, ShardsMerge) {
  succeed("merge stored --out .");
  expectStoredResults();
}

TEST_F(Format1, ShardsOfASearchMergeWithoutTheTrialsThatItHasGainedSince) {
  std::filesystem::copy(sourceFolder() / "tests/stored/format-1/search", folder.path() / "search");
  succeed("merge search --out .");
  expectSameColumns(folder.read("search/search.csv"), folder.read("search.csv"));
  EXPECT_EQ(parseResults(folder.read("search.csv")).at(0).text("saturation_mean"), "");
}

TEST_F(Format1, RepeatFilesRunInTheirOwnFolder) {
  runScript("cp stored/*.repeat.toml .", folder);
  succeed("run *.repeat.toml --out .");
  expectStoredResults();
}

TEST_F(Format1, AStoppedRunResumes) {
  runScript("cp stored/stopped.trials .", folder);
  const ProgramRun run = succeed("run stored/stopped.toml --out . --mix-builds");
  EXPECT_THAT(run.err, testing::HasSubstr("resuming after the 5 trials"));
  expectSameColumns(folder.read("stored/stopped.csv"), folder.read("stopped.csv"));
}

TEST_F(Format1, ResultsGiveTheSameFigures) {
  for (const std::string figure : {"sweep-success", "stopped-latency"}) {
    SCOPED_TRACE(figure);
    const std::string results = "stored/" + figure.substr(0, figure.find('-')) + ".csv";
    EXPECT_EQ(runFabricsim("plot " + results, folder).status, 0);
    expectSameColumns(folder.read("stored/" + figure + ".csv"), folder.read(figure + ".csv"));
  }
}

}  // namespace
}  // namespace fabricsim
