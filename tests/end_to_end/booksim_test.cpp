#include <set>

#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace fabricsim {
namespace {

using testing::HasSubstr;

std::string onExample(const std::string& overrides) {
  return "booksim " + (sourceFolder() / "examples/booksim/mesh.cfg").string() + " " + overrides;
}

/// What BookSim 2 (commit 28f43299) gives with sample_period=3000, as the mean of seeds 1 to 3.
struct PeersAnswer {
  std::string overrides;
  std::string column;
  double value;
  double hops;
};

const std::string chipOf64 = " k=4 c=4 x=4 y=4 xr=2 yr=2 ";
const std::string flatOut = " sim_type=throughput injection_rate=1.0 ";
const std::vector<PeersAnswer> peersAnswers{
    {"k=4", "latency", 29.49, 3.518},
    {"k=4 routing_delay=0 credit_delay=2 wait_for_tail_credit=1 vc_allocator=separable_input_first "
     "sw_allocator=separable_input_first",
     "latency", 28.17, 3.491},
    {"k=4 topology=torus num_vcs=4 traffic=tornado injection_rate=0.2", "latency", 32.24, 3},
    {"k=4 'packet_size={{1,8}}' 'packet_size_rate={{3,1}}' internal_speedup=1.5 traffic=transpose",
     "latency", 18.81, 3.499},
    {"topology=cmesh routing_function=dor injection_rate=0.05" + chipOf64, "latency", 33.57, 3.127},
    {"topology=fattree k=4 routing_function=nca injection_rate=0.2", "latency", 27.05, 2.491},
    {"topology=flatfly routing_function=ran_min" + chipOf64, "latency", 34.02, 2.502},
    {"topology=dragonflynew k=1 n=1 routing_function=min vc_buf_size=64", "latency", 96.56, 2.511},
    {"k=4" + flatOut, "accepted", 0.5414, 3.521},
    {"k=4 num_vcs=4 input_speedup=2 hold_switch_for_packet=1" + flatOut, "accepted", 0.6508, 3.51},
    {"topology=fattree k=4 routing_function=nca" + flatOut, "accepted", 0.5193, 2.498}};

TEST(BooksimCommand, GivesBooksimsFigures) {
  for (const PeersAnswer& answer : peersAnswers) {
    const Result row =
        resultsOf(onExample(answer.overrides + " sample_period=3000 sim_count=2")).at(0);
    EXPECT_NEAR(row[answer.column] / answer.value, 1, 0.03) << answer.overrides;
    EXPECT_NEAR(row["hops"] / answer.hops, 1, 0.03) << answer.overrides;
  }
}

TEST(BooksimCommand, TakesTheClockAsASeedAndSizesThatNeverOccur) {
  const auto latency = [](const std::string& overrides) {
    return resultsOf(onExample("k=3 sample_period=200 " + overrides)).at(0)["latency"];
  };
  EXPECT_EQ(latency("seed=time"), latency("seed=0"));
  EXPECT_EQ(latency("'packet_size={{1,8}}' 'packet_size_rate={{0,3}}'"), latency("packet_size=8"));
  EXPECT_EQ(latency("'packet_size={{1,8,2}}' 'packet_size_rate={{1,0,3}}'"),
            latency("'packet_size={{1,2}}' 'packet_size_rate={{1,3}}'"));
  EXPECT_THAT(runFabricsim(onExample("'packet_size={{1,8}}' packet_size_rate=0")).err,
              HasSubstr("every size has the weight 0"));
}

TEST(BooksimCommand, TakesThreeAxesInRisingOrFallingOrder) {
  // Each packet goes to the opposite corner of a cube.
  const std::string cube = "k=2 n=3 routing_function=xy_yx traffic=bitcomp sample_period=200";
  EXPECT_EQ(resultsOf(onExample(cube)).at(0)["hops"], 4);
  std::set<std::string> paths;
  for (int seed = 0; seed < 12; ++seed) {
    paths.insert(resultsOf("route mesh:2x2x2 --router booksim:xy-yx-mesh --from 0 --to 7 --seed " +
                           std::to_string(seed))
                     .at(0)
                     .text("path"));
  }
  EXPECT_THAT(paths, testing::ElementsAre("0 1 3 7", "0 4 6 7"));
}

TEST(BooksimCommand, RoutesAnAnynetByLatencyAndFindsItBesideItsConfiguration) {
  const ScratchFolder folder;
  runScript("mkdir nets", folder);
  folder.write("nets/triangle",
               "router 0 node 0 router 1 50 router 2\nrouter 1 node 1 router 0 50 router 2\n");
  folder.write("nets/config",
               "topology=anynet; network_file=triangle; routing_function=min; traffic=bitcomp;");
  EXPECT_EQ(resultsOf("booksim nets/config", folder).at(0)["hops"], 3);
}

TEST(BooksimCommand, MarksInThePacketLogWhatTheRowHasMeasured) {
  const ScratchFolder folder;
  const Result row =
      resultsOf(onExample("k=4 injection_rate=0.45 sample_period=100 --packet-log --out ."), folder)
          .at(0);
  int marked = 0;
  for (const Result& packet : parseResults(folder.read("booksim-packets.csv"))) {
    marked += packet.text("measured") == "true" ? 1 : 0;
  }
  EXPECT_EQ(marked, row["measured"]);
}

TEST(BooksimCommand, ReadsAFileHoweverItIsLaidOut) {
  const ScratchFolder folder;
  folder.write("plain", "topology = mesh;\nk = 3;\nrouting_function = dor;\n");
  folder.write("odd",
               "\xEF\xBB\xBF// k = 9;\r\nk=5;topology\t=\r\n mesh ; // rest\r\nk = 3; "
               "routing_function=dor;//");
  EXPECT_EQ(resultsOf("booksim odd", folder).at(0).fields,
            resultsOf("booksim plain", folder).at(0).fields);
}

TEST(BooksimCommand, RefusesWithTheLineAndTheKey) {
  const ScratchFolder folder;
  for (const auto& [line, message] : std::map<std::string, std::string>{
           {"num_vc = 2;", "did you mean 'num_vcs'"},
           {"num_vcs = 2", "expected ';'"},
           {"num_vcs = two;", "num_vcs = two"},
           {"# comment", "a comment starts with //"},
           {"speculative = 1;", "speculative = 1"},
           {"injection_rate = {0.1,0.2};", "several classes"},
           {"routing_function = min_adapt;", "only these are modelled"},
           {"sw_allocator = wavefront;", "sw_allocator = wavefront"},
           {"traffic = randperm;", "traffic = randperm"},
           {"seed = " + std::string(10'001, '1') + ";", "at most 10000 letters"}}) {
    folder.write("config", "topology = mesh;\nrouting_function = dor;\n" + line + "\n");
    const ProgramRun run = runFabricsim("booksim config", folder);
    EXPECT_EQ(run.status, 2) << line;
    EXPECT_THAT(run.err, testing::AllOf(HasSubstr("config:3"), HasSubstr(message)));
  }
}

TEST(BooksimCommand, ShowsHowToGiveAKeyThatIsWrittenAsAFlag) {
  EXPECT_THAT(runFabricsim(onExample("--num_vcs 4")).err, HasSubstr("as in num_vcs=VALUE"));
}

TEST(BooksimCommand, NamesTheKeysThatChangeNothing) {
  EXPECT_THAT(runFabricsim(onExample("k=2 alloc_iters=2")).err,
              HasSubstr("not written: alloc_iters"));
}

TEST(BooksimCommand, TakesTheFlagsOfLatency) {
  const ScratchFolder folder;
  const Results rows = resultsOf(
      onExample("k=4 --loads 0.05,0.1 --dead-links 5-6 --routers xyz,updown --out ."), folder);
  ASSERT_EQ(rows.size(), 4);
  for (const Result& row : rows) {
    EXPECT_EQ(row["delivered_ratio"] == 1, row.text("router") == "updown");
    EXPECT_LT(row["latency_low"], row["latency_high"]);
  }
  EXPECT_TRUE(folder.has("booksim-latency.png"));
}

TEST(BooksimCommand, LetsAFlagReplaceAKeyEvenIfThatIsRefused) {
  const Result row =
      resultsOf(
          onExample("k=2 routing_function=min_adapt traffic=randperm st_final_delay=2 --routers "
                    "xyz --traffic bit-complement --switch-delay 10 --buffer-flits 8"))
          .at(0);
  EXPECT_EQ(row["zero_load_latency"], 4 + 3 * 10 + 8);
}

TEST(BooksimCommand, CallsAnOverloadedRunSaturatedWithoutALimitOnLatency) {
  EXPECT_EQ(resultsOf(onExample("k=4 injection_rate=0.9 latency_thres=-1")).at(0).text("status"),
            "saturated");
}

TEST(BooksimCommand, PrintsAScenarioThatRunsTheSamePackets) {
  const ScratchFolder folder;
  const std::string study = onExample("k=3 routing_delay=2 --warmup 500 --cycles 3000");
  folder.write("same.toml", runFabricsim(study + " --print-scenario").out);
  const Result scenario = resultsOf("run same.toml", folder).at(0);
  const Result direct = resultsOf(study).at(0);
  EXPECT_EQ(scenario["latency"], direct["latency"]);
  EXPECT_NEAR(scenario["hops"] + 1, direct["hops"], 1e-6);
}

TEST(BooksimCommand, IsNamedByOtherCommandsThatAreGivenSuchAFile) {
  for (const std::string command : {"run ", "describe ", "latency ", "plot "}) {
    EXPECT_THAT(runFabricsim(command + (sourceFolder() / "examples/booksim/mesh.cfg").string()).err,
                HasSubstr("fabricsim booksim"));
  }
}

}  // namespace
}  // namespace fabricsim
