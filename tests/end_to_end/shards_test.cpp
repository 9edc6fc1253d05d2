#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace fabricsim {
namespace {

using testing::HasSubstr;

void runShards(const std::string& arguments, int count, const ScratchFolder& folder) {
  for (int index = 0; index < count; ++index) {
    const ProgramRun run = runFabricsim(
        arguments + " --shard " + std::to_string(index) + "/" + std::to_string(count), folder);
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(run.out, "");
  }
}

class Sharded : public testing::TestWithParam<std::string> {};

TEST_P(Sharded, MergesToTheBytesOfOneRun) {
  const ScratchFolder folder;
  folder.write("net", "a b\nb c\nc d\nd a\n");
  folder.write("study.toml", GetParam());
  runShards("run study.toml --out parts", 3, folder);
  EXPECT_FALSE(folder.has("parts/study.csv"));
  const ProgramRun merged = runFabricsim("merge parts", folder);
  ASSERT_EQ(merged.status, 0) << merged.err;
  EXPECT_EQ(merged.out, runFabricsim("run study.toml --out whole", folder).out);
  EXPECT_EQ(runScript("diff -r -x '*.pdf' -x '*.trials' -x '*.ledger' parts whole", folder).out,
            "");
}

INSTANTIATE_TEST_SUITE_P(
    EachStudy, Sharded,
    testing::Values(
        "study='sweep'\ntopologies=['net','mesh:3x3']\nrates='0,0.3'\nfault-sets=7\npairs="
        "20\nfigures='success'",
        "study='sweep'\ntopologies='mesh:3x3'\nrates='0:0.4:0.1'\npairs=20\nuntil-width=0."
        "05\nfigures='success'",
        "study='latency'\ntopologies='torus:3x3'\nloads='0.1,0.2'\nfault-rate='0,0.2'\nfault-sets="
        "2\ncycles=900\nfigures='latency'",
        "study='latency'\ntopologies='mesh:3'\nloads=0.1\nfail='link:0-1@2500'\ncycles=900\npacket-"
        "log=true\nutilisation=true",
        "study='latency'\ntopologies=['mesh:3','mesh:4']\nsaturation=true\ncycles=900",
        "study='latency'\ntopologies='mesh:4'\nloads='0.751,0.1'\ncycles=900\nfigures='throughput'",
        "study='failures'\ntopologies='mesh:3x3'",
        "study='collective'\ncollective='broadcast,allreduce'\ntopologies=['mesh:3','net']",
        "study='halo'\ntopologies='torus:4x4'\nlattice='8x8'\nfault-rate=0.1\nfault-sets=4",
        "study='describe'\ntopologies='net'", "study='draw'\ntopologies='net'"));

const std::string shardedSweep = "sweep mesh:3x3 --rates 0.2 --fault-sets 12 --pairs 20 ";

TEST(Merging, NamesEveryShardThatIsWrong) {
  const ScratchFolder folder;
  runShards(shardedSweep + "--out parts", 6, folder);
  runFabricsim(shardedSweep + "--seed 2 --shard 5/6 --out other", folder);
  runScript(
      R"(cd parts; rm sweep.shard-0-*; cp sweep.shard-2-* copy; truncate -s -40 sweep.shard-3-*
               cp ../other/*.trials .; echo notes > notes.trials)",
      folder);
  const ProgramRun run = runFabricsim("merge parts", folder);
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("missing shard 0/6, 5/6"));
  EXPECT_THAT(run.err, HasSubstr("shard 2/6 of sweep is doubled, in 'parts/copy'"));
  EXPECT_THAT(run.err, HasSubstr("shard 3/6 of sweep is truncated"));
  EXPECT_THAT(
      run.err,
      HasSubstr(
          "5-of-6.trials' is foreign: it belongs to another run ('seed' is 2 there and 1 here)"));
  EXPECT_THAT(run.err, HasSubstr("'parts/notes.trials' is not a file of fabricsim's"));
  EXPECT_FALSE(folder.has("parts/sweep.csv"));

  runScript("cd parts; rm copy notes.trials", folder);
  runShards(shardedSweep + "--out parts --overwrite", 6, folder);
  EXPECT_EQ(runFabricsim("merge parts", folder).out, runFabricsim(shardedSweep).out);
}

TEST(Merging, TakesSeveralFoldersButNoChangedInput) {
  const ScratchFolder folder;
  folder.write("net", "0 1\n1 2\n");
  runFabricsim("failures net --shard 0/2 --out a", folder);
  runFabricsim("failures net --shard 1/2 --out b", folder);
  EXPECT_EQ(runFabricsim("merge a b --out c", folder).out,
            runFabricsim("failures net", folder).out);
  folder.write("net", "0 1\n0 2\n");
  EXPECT_THAT(runFabricsim("merge a b", folder).err,
              HasSubstr("net has changed since the shards ran"));
}

TEST(Merging, TakesOnlyTheStudiesNamedAndFindsMovedInput) {
  const ScratchFolder folder;
  folder.write("old/net", "0 1\n1 2\n");
  runFabricsim("failures old/net --shard 0/1 --out old", folder);
  runFabricsim(shardedSweep + "--shard 0/2 --out old; mv old new", folder);
  EXPECT_EQ(runFabricsim("merge new", folder).status, 2);
  EXPECT_EQ(runFabricsim("merge new --only failures", folder).out,
            runFabricsim("failures new/net", folder).out);
}

TEST(Shards, ReplaceThoseOfAnotherCountAndResumeNoOtherShard) {
  const ScratchFolder folder;
  runShards(shardedSweep + "--out .", 3, folder);
  runShards(shardedSweep + "--out . --overwrite", 2, folder);
  EXPECT_EQ(runFabricsim("merge .", folder).status, 0);
  runScript("cp sweep.shard-{0,1}-of-2.trials", folder);
  EXPECT_THAT(runFabricsim(shardedSweep + "--shard 1/2 --out .", folder).err,
              HasSubstr("holds the shard 0/2"));
}

TEST(Submitting, KeepsUsersTextAsTextInBothScripts) {
  const ScratchFolder folder;
  folder.write("it's $(touch a).toml",
               "study='sweep'\ntopologies='mesh:3'\nfault-sets=4\nfigures='success'");
  // This sbatch runs a job's script at once, for each of two tasks.
  folder.write("bin/sbatch", R"(#!/bin/sh
      [ "$1" = --version ] && exit
      printf '%s\n' "$@" >>asked; script=$(cat)
      for task in 0 1; do SLURM_ARRAY_TASK_ID=$task sh -c "$script" >>log 2>&1; done
      echo '7;cluster')");
  const ProgramRun run = runScript(R"(chmod +x bin/sbatch; PATH=$PWD/bin:$PATH
      "$fabricsim" submit ./*.toml --shards 2 --out '`touch b` 5%' --title '"$(touch c)' -- --comment='x; touch d')",
                                   folder);
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_FALSE(folder.has("a") || folder.has("b") || folder.has("c") || folder.has("d"));
  EXPECT_THAT(folder.read("`touch b` 5%/it's $(touch a)-success.svg"), HasSubstr("\"$(touch c)"));
  EXPECT_THAT(folder.read("asked"), HasSubstr("\n--comment=x; touch d\n--parsable\n--array=0-1\n"));
  EXPECT_THAT(folder.read("asked"),
              HasSubstr("\n--clusters=cluster\n--parsable\n--dependency=afterok:7\n"));
}

/// Like the real sbatch, this one prints no id if it is quiet, and names the cluster if it was
/// given a choice. It refuses an array of over 1,001 tasks, and any merge if there is a file
/// "full".
ProgramRun submitToAMockSlurm(const std::string& arguments, const ScratchFolder& folder) {
  folder.write("bin/scancel", "#!/bin/sh\necho \"$@\" >cancelled");
  folder.write("bin/sbatch", R"(#!/bin/bash
      echo "$*" >>asked; answer=7
      for word; do
        case $word in
          --array=0-*) ((${word#*0-} <= 1000)) || exit 1 ;;
          --dependency=*) [[ ! -e full ]] || exit 1 ;;
          --clusters=*) answer='7;east' ;;
          --qui* | -Q | -vQ) quiet=1 ;;
        esac
      done
      [[ $quiet ]] || echo "$answer")");
  return runScript(
      R"(chmod +x bin/*; PATH=$PWD/bin:$PATH "$fabricsim" submit fig2 --out out )" + arguments,
      folder);
}

TEST(Submitting, RemovesNoTrialsForAnArrayThatSlurmRefuses) {
  const ScratchFolder folder;
  resultsOf("run fig2 --fault-sets 1 --pairs 1 --shard 0/2 --out out", folder);
  EXPECT_EQ(submitToAMockSlurm("--overwrite --shards 2000", folder).status, 1);
  EXPECT_TRUE(folder.has("out/fig2.shard-0-of-2.trials"));
  EXPECT_EQ(submitToAMockSlurm("--overwrite --shards 20", folder).status, 0);
  EXPECT_FALSE(folder.has("out/fig2.shard-0-of-2.trials"));
}

TEST(Submitting, CancelsOnTheClusterThatTookTheShards) {
  const ScratchFolder folder;
  folder.write("full", "");
  EXPECT_EQ(submitToAMockSlurm("-- --clusters=east,west", folder).status, 1);
  EXPECT_EQ(folder.read("cancelled"), "--clusters=east 7\n");
}

TEST(Submitting, GetsTheJobsIdThoughAskedToBeQuiet) {
  for (const std::string quiet : {"--quiet", "--qui", "-Q", "-vQ"}) {
    const ScratchFolder folder;
    EXPECT_EQ(submitToAMockSlurm("-- " + quiet, folder).status, 0) << quiet;
    EXPECT_THAT(folder.read("asked"), HasSubstr("--dependency=afterok:7 ")) << quiet;
  }
}

TEST(Submitting, CanPrintItsScriptAndLeaveNothing) {
  const ScratchFolder folder;
  EXPECT_THAT(runFabricsim("submit fig2 --shards 8 --at-once 3 --print --out out", folder).out,
              HasSubstr("--array=0-7%3"));
  EXPECT_FALSE(folder.has("out"));
}

}  // namespace
}  // namespace fabricsim
