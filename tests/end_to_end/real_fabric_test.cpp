#include <map>
#include <regex>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/program.hpp"

// The switches 0xa0 and 0xb0 are joined by their ports 9. The adapters 0x11 and 0x12 are on the
// ports 1 and 2 of the first, and 0xb1 is on port 3 of the second.

namespace fabricsim {
namespace {

using testing::HasSubstr;

class RealFabric : public testing::Test {
 protected:
  /// Each port has the GUID of its adapter.
  void writeDump(const std::array<int, 3>& lids, int lmc = 0) const {
    folder.write("dump", fmt::format(R"(switchguid=0xa0
Switch 9 "A" # "left" base port 0 lid 1 lmc 0
[9] "B"[9] # "right" lid 2 4xEDR
switchguid=0xb0
Switch 9 "B" # "right" base port 0 lid 2 lmc 0
caguid=0x11
Ca 1 "H1" # "ash mlx5_0"
[1](11) "A"[1] # lid {1} lmc {0} "left" lid 1 4xEDR
caguid=0x12
Ca 1 "H2" # "elm mlx5_0"
[1](12) "A"[2] # lid {2} lmc {0} "left" lid 1 4xEDR
caguid=0xb1
Ca 1 "H3" # "oak mlx5_0"
[1](b1) "B"[3] # lid {3} lmc {0} "right" lid 2 4xEDR
)",
                                     lmc, lids[0], lids[1], lids[2]));
  }

  /// For each port's GUID, its LIDs. It checks that both switches send each LID the right way.
  std::map<int, std::set<int>> routedLids(const std::string& options = "") const {
    const std::map<int, std::vector<int>> exits{
        {0x11, {1, 9}}, {0x12, {2, 9}}, {0xb1, {9, 3}}, {0xa0, {0, 9}}, {0xb0, {9, 0}}};
    const std::string text = runFabricsim("export dump --to lfts " + options, folder).out;
    const std::regex entry(R"(\n0x(\w+) (\d+) #[^\n]* portguid 0x(\w+))");
    std::map<std::pair<int, int>, std::vector<int>> found;
    for (std::sregex_iterator match(text.begin(), text.end(), entry), end; match != end; ++match) {
      found[{std::stoi((*match)[3], nullptr, 16), std::stoi((*match)[1], nullptr, 16)}].push_back(
          std::stoi((*match)[2]));
    }
    std::map<int, std::set<int>> lids;
    for (const auto& [destination, ports] : found) {
      EXPECT_EQ(ports, exits.at(destination.first)) << text;
      lids[destination.first].insert(destination.second);
    }
    return lids;
  }

  std::string refusal(const std::string& arguments) const {
    const ProgramRun run = runFabricsim("export " + arguments, folder);
    EXPECT_EQ(run.status, 2) << arguments;
    return run.err;
  }

  using Lids = std::map<int, std::set<int>>;
  ScratchFolder folder;
};

TEST_F(RealFabric, GetsRoutesToEveryLidWhicheverHostsAreNodes) {
  writeDump({4, 6, 10}, 1);
  const Lids all{{0x11, {4, 5}}, {0x12, {6, 7}}, {0xb1, {10, 11}}, {0xa0, {1}}, {0xb0, {2}}};
  EXPECT_EQ(routedLids(), all);
  EXPECT_EQ(routedLids("--hosts ash"), all);
  Lids live = all;
  live.erase(0x12);
  EXPECT_EQ(routedLids("--dead-nodes elm"), live);
}

TEST_F(RealFabric, GetsFreeLidsForPortsThatHaveNoneOfTheirOwn) {
  for (const int bad : {0, 65535, 49152, 4, 2}) {
    writeDump({4, bad, bad}, 1);
    const Lids lids = routedLids();
    std::set<int> distinct;
    for (const auto& [guid, own] : lids) {
      distinct.insert(own.begin(), own.end());
    }
    EXPECT_EQ(distinct.size(), 3 * 2 + 2) << bad;
    EXPECT_THAT(distinct, testing::Each(testing::AllOf(testing::Gt(0), testing::Lt(0xc000))));
    EXPECT_THAT(lids.at(0x11), testing::ElementsAre(4, 5));
  }
}

TEST_F(RealFabric, GetsRoutesForAnyLmcThatItsDumpLeavesOpen) {
  folder.write("dump",
               "CA 8 1 0x11 4x EDR - SW 1 1 0xa0 ( 'ash' - 'left' )\n"
               "CA 16 1 0x12 4x EDR - SW 1 2 0xa0 ( 'elm' - 'left' )\n"
               "CA 20 1 0xb1 4x EDR - SW 3 3 0xb0 ( 'oak' - 'right' )\n"
               "SW 1 9 0xa0 4x EDR - SW 3 9 0xb0 ( 'left' - 'right' )\n");
  EXPECT_EQ(routedLids(), (Lids{{0x11, {8, 9, 10, 11}},
                                {0x12, {16, 17, 18, 19}},
                                {0xb1, {20, 21, 22, 23}},
                                {0xa0, {1}},
                                {0xb0, {3}}}));
}

TEST_F(RealFabric, GetsNoTablesThatCouldNotBeComplete) {
  writeDump({4, 5, 6});
  EXPECT_THAT(refusal("dump --to lfts --dead-links left-right"), HasSubstr("--dead-switches"));
  EXPECT_THAT(refusal("dump --to lfts --hosts none"), HasSubstr("would not fit the fabric"));
  runScript("sed 's/(12)//' dump > unknown; sed 's/(12)/(11)/' dump > twice", folder);
  EXPECT_THAT(refusal("unknown --to lfts"), HasSubstr("none for a port of H2"));
  EXPECT_THAT(refusal("twice --to lfts"), HasSubstr("the GUID 0x0000000000000011"));
}

TEST_F(RealFabric, KeepsItsPortsGuidsInIbsim) {
  writeDump({4, 5, 6});
  const std::string text = runFabricsim("export dump --to ibsim", folder).out;
  // ibsim adds the port's number to caguid, and refuses two devices with one GUID.
  const std::regex adapter(R"(caguid=0x(\w+)\n[^\n]*# "(\w+)[^\n]*\n\[(\d+)\])");
  std::map<std::string, int> ports;
  std::set<int> devices{0xa0, 0xb0};
  for (std::sregex_iterator match(text.begin(), text.end(), adapter), end; match != end; ++match) {
    const int guid = std::stoi((*match)[1], nullptr, 16);
    devices.insert(guid);
    ports[(*match)[2]] = guid + std::stoi((*match)[3]);
  }
  EXPECT_EQ(ports, (std::map<std::string, int>{{"ash", 0x11}, {"elm", 0x12}, {"oak", 0xb1}}));
  EXPECT_EQ(devices.size(), 5);
}

TEST_F(RealFabric, TellsWhatIbsimNeedsAndCannotHold) {
  // A switch has three cables and its port 0, and an adapter has one port.
  const std::string text = runFabricsim("export torus:300 --to ibsim --bandwidth 400Gbps").out;
  EXPECT_THAT(text, testing::StartsWith("# Run it with: ibsim -s -N 600 -S 300 -P 1500 FILE\n"
                                        "# ibsim cannot hold NDR links"));
  writeDump({4, 5, 40000});
  EXPECT_THAT(runFabricsim("export dump --to ibsim", folder).out, HasSubstr(" -L 49152 "));
}

TEST_F(RealFabric, IsWrittenInTheFormatOfTheEndingOrNotAtAll) {
  for (const auto& [name, format] : std::map<std::string, std::string>{{"a.lfts", "lfts"},
                                                                       {"a.IBSIM", "ibsim"},
                                                                       {"a.table", "table"},
                                                                       {"a.gv", "dot"},
                                                                       {"a.graphml", "graphml"}}) {
    ASSERT_EQ(runFabricsim("export mesh:2x2 --out " + name, folder).status, 0);
    EXPECT_EQ(folder.read(name), runFabricsim("export mesh:2x2 --to " + format).out) << name;
  }
  for (const std::string name : {"a.csv", "a.gml", "a.xml", "a"}) {
    EXPECT_THAT(refusal("mesh:2x2 --out " + name), HasSubstr("--to"));
    EXPECT_FALSE(folder.has(name));
  }
}

}  // namespace
}  // namespace fabricsim
