#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/in_child.hpp"
#include "tests/support/machines.hpp"
#include "tests/support/program.hpp"

namespace fabricsim {
namespace {

using testing::HasSubstr;
using testing::Not;

class Mpi : public testing::Test {
 protected:
  void build(const std::string& source) {
    const ProgramRun run = runScript(
        fmt::format("smpicc '{}' -o program", (sourceFolder() / source).string()), folder);
    ASSERT_EQ(run.status, 0) << run.err;
  }
  ProgramRun run(const std::string& options, const std::string& arguments = "") {
    return runFabricsim("mpi --format csv " + options + " -- ./program " + arguments, folder);
  }
  /// What follows the program's own output.
  static Result rowOf(const ProgramRun& run) {
    return parseResults(run.out.substr(run.out.find("topology,router"))).at(0);
  }

  ScratchFolder folder;
};

TEST_F(Mpi, TakesAsLongOverAPingPongAsAReplayAndANodeProgram) {
  build("tests/support/mpi_cases.c");
  // The longer one waits for its receive.
  for (const int bytes : {1600, 96000}) {
    const int expected = 20 * (9 + bytes / 16);
    EXPECT_EQ(rowOf(run("mesh:2", fmt::format("ping-pong {}", bytes)))["cycles"], expected);

    std::string goal = "num_ranks 2\n";
    for (int rank = 0; rank < 2; ++rank) {
      goal += fmt::format("rank {} {{\nt-1: calc 0\n", rank);
      for (int turn = 0; turn < 20; ++turn) {
        const bool sends = turn % 2 == rank;
        goal +=
            fmt::format("t{0}: {1} {2}b {3} {4}\nt{0} requires t{5}\n", turn,
                        sends ? "send" : "recv", bytes, sends ? "to" : "from", 1 - rank, turn - 1);
      }
      goal += "}\n";
    }
    folder.write("job.goal", goal);
    EXPECT_EQ(resultsOf("replay mesh:2 --workload job.goal", folder).at(0)["cycles"], expected);

    inChild([&] {
      const RunResult result = TestMachine("mesh:2").run([&](Process& process) {
        std::vector<char> data(bytes);
        for (int turn = 0; turn < 20; ++turn) {
          turn % 2 == process.rank() ? process.send(1 - process.rank(), data)
                                     : process.receive(1 - process.rank(), data);
        }
      });
      EXPECT_EQ(result.cycles, expected);
    });
  }
  EXPECT_NEAR(rowOf(run("mesh:2 --bandwidth 400Gbps", "ping-pong 1600"))["seconds"],
              20 * 109 * 0.32e-9, 1e-15);
}

TEST_F(Mpi, StaysCorrectThroughAFailureAndRepeatsExactly) {
  build("examples/mpi/transpose.c");
  const std::string options =
      "mikant:3,2 --placement random --vcs 8 --fail link:0-3@500 --notice-delay 300 --background "
      "0.1";
  const ProgramRun survived = run(options + " --retransmit");
  EXPECT_EQ(survived.status, 0) << survived.err;
  EXPECT_THAT(survived.out,
              testing::MatchesRegex("transposed 288 x 288 in [0-9.]+ us, 0 wrong\ntopology,.*"));
  EXPECT_GT(rowOf(survived)["retransmitted"], 0);
  EXPECT_GT(rowOf(survived)["slowdown"], 1);
  EXPECT_EQ(run(options + " --retransmit").out, survived.out);

  const ProgramRun lost = run(options);
  EXPECT_EQ(lost.status, 1);
  EXPECT_EQ(rowOf(lost).text("status"), "lost");
}

TEST_F(Mpi, PassesArgumentsAndOutputThrough) {
  build("tests/support/mpi_cases.c");
  EXPECT_THAT(run("mesh:2", R"(echo --help 'a "b",c\' '' --cfg=x)").out,
              testing::StartsWith("[--help][a \"b\",c\\][][--cfg=x]\ntopology,"));
  EXPECT_THAT(run("mesh:2", "echo -- x").err, HasSubstr("cannot pass the argument '--'"));
}

TEST_F(Mpi, TimesComputingOnlyOnRequest) {
  build("tests/support/mpi_cases.c");
  EXPECT_EQ(rowOf(run("mesh:2", "compute"))["cycles"], 0);
  EXPECT_GT(rowOf(run("mesh:2 --computation 1", "compute"))["cycles"], 0);
  EXPECT_NEAR(rowOf(run("mesh:2", "watch"))["cycles"], 100'000, 20);
}

TEST_F(Mpi, TellsHowAProgramWentWrong) {
  build("tests/support/mpi_cases.c");
  for (const auto& [how, status, message] : std::vector<std::tuple<std::string, int, std::string>>{
           {"crash", 139, "rank 1 crashed with signal 11"},
           {"abort", 7, "rank 1 called MPI_Abort with status 7"},
           {"exit", 5, "ended with status 5"},
           {"return", 3, "ended with status 3"},
           {"address", 134, "MPI_ERR_RANK"},
           {"probe", 1, "times with no message under way"},
           {"wait", 1, "rank 1 (node 1) waits in MPI"}}) {
    const ProgramRun ended = run("mesh:4", how);
    EXPECT_EQ(ended.status, status) << how;
    EXPECT_THAT(ended.err, HasSubstr(message));
    EXPECT_THAT(ended.err, Not(testing::ContainsRegex("acktrace|Oops")));
    EXPECT_EQ(rowOf(ended).text("cycles").empty(), how != "return");
  }
  EXPECT_THAT(run("mesh:4 --ranks 5").err, HasSubstr("has only 4 nodes"));
  EXPECT_THAT(runFabricsim("mpi mesh:4 -- ./absent").err,
              HasSubstr("cannot find the program './absent'"));
  const ProgramRun foreign = runFabricsim("mpi mesh:4 -- /bin/true");
  EXPECT_EQ(foreign.status, 2);
  EXPECT_THAT(foreign.err, HasSubstr("build it with smpicc"));
}

TEST_F(Mpi, RunsFortranThatEndsWithStop) {
  folder.write("sum.f90", R"(program total
  use mpi
  integer rank, sum, error
  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  call MPI_Reduce(rank, sum, 1, MPI_INTEGER, MPI_SUM, 0, MPI_COMM_WORLD, error)
  if (rank == 0) print '(A,I0)', 'sum ', sum
  call MPI_Finalize(error)
  stop
end program total
)");
  ASSERT_EQ(runScript("smpif90 sum.f90 -o program", folder).status, 0);
  const ProgramRun ended = run("torus:3x3");
  EXPECT_THAT(ended.out, testing::StartsWith("sum 36\n"));
  EXPECT_EQ(rowOf(ended).text("status"), "done");
}

}  // namespace
}  // namespace fabricsim
