#include <gmock/gmock.h>

#include "fabricsim/base/text_file.hpp"
#include "fabricsim/faults/survivors.hpp"
#include "fabricsim/topologies/files/network_file.hpp"
#include "fabricsim/topologies/files/network_writers.hpp"
#include "fabricsim/topologies/graph/graph.hpp"
#include "tests/support/program.hpp"
#include "tests/support/refusal.hpp"

namespace fabricsim {
namespace {

using testing::HasSubstr;

std::string seedText(const std::string& name) {
  return readTextFile(sourceFolder() / "tests/fuzz/seeds" / name, 1 << 20);
}

/// The numbers of nodes and switches, and of the links with each rate and delay.
std::string censusOf(const std::string& text, const ReadSettings& settings = {}) {
  const Network network(std::make_shared<Graph>(parseNetwork(text, settings).plan));
  std::map<std::string, int> counts;
  for (const PortId port : network.ports()) {
    const LinkTraits link = network.traits(port);
    if (port < network.peer(port)) {
      ++counts[fmt::format("{} {}/{}{}", network.neighbour(port).valid() ? "link" : "rail",
                           link.width, link.period,
                           link.delay > 0 ? fmt::format(" in {}", link.delay) : "")];
    }
  }
  std::string census =
      fmt::format("{} nodes, {} switches", network.nodeCount(), network.switchCount());
  for (const auto& [kind, count] : counts) {
    census += fmt::format(", {} {}", count, kind);
  }
  return census;
}

const std::map<std::string, std::string>& censusOfEachSeed() {
  static const std::map<std::string, std::string> all{
      // 10 Gb/s over 4 times 13.64.
      {"ibnetdiscover-ports/report", "2 nodes, 2 switches, 1 link 125/682, 2 rail 1/1"},
      {"iblinkinfo/links", "2 nodes, 2 switches, 1 link 125/682, 2 rail 1/1"},
      {"slurm/conf", "7 nodes, 3 switches, 2 link 1/1, 7 rail 1/1"},
      {"slurm/scontrol", "4 nodes, 3 switches, 2 link 1/1, 4 rail 1/1"},
      // A cycle is 128 bits at 25 Gb/s, or 5.12 ns.
      {"ns3/hpcc", "3 nodes, 2 switches, 1 link 4/1 in 195, 3 rail 1/1 in 195"},
      {"ns3/simai", "4 nodes, 2 switches, 2 rail 1/1 in 1563, 2 rail 1/1 in 78"},
      {"htsim/three", "16 nodes, 20 switches, 32 link 2/1, 16 link 2/1 in 250, 16 rail 1/1"},
      {"dot/hosts", "2 nodes, 3 switches, 2 link 3/8, 2 rail 1/1"},
      {"gml/labels", "2 nodes, 2 switches, 1 link 1/1, 2 rail 1/1"}};
  return all;
}

TEST(ClusterFiles, AreReadAlikeHoweverTheyWereSaved) {
  for (const auto& [seed, census] : censusOfEachSeed()) {
    const std::string text = seedText(seed);
    for (const std::string& saved :
         {text, "\uFEFF" + replaceAll(text, "\n", "\r\n"), text.substr(0, text.size() - 1),
          "[root@head ~]# cat fabric\nibwarn: [42] mad_rpc: _do_madrpc failed; dport (Lid 7)\n" +
              text}) {
      EXPECT_EQ(censusOf(saved), census) << saved;
    }
  }
}

TEST(ClusterFiles, KeepTheirRatesAndDelaysInAnExport) {
  for (const auto& [seed, census] : censusOfEachSeed()) {
    const Network network(std::make_shared<Graph>(parseNetwork(seedText(seed)).plan));
    for (const auto write : {writeGraphMl, writeDot}) {
      EXPECT_EQ(censusOf(write(survivingPlan(FaultSet(network))).text), census) << seed;
    }
  }
}

TEST(ClusterFiles, AreRefusedWithTheLineAndTheCause) {
  for (const auto& [seed, from, to, cause] : std::vector<std::array<std::string, 4>>{
           {"ibnetdiscover-ports/report", "- SW     5  1", "- SW 5", "line 3: expected a port"},
           {"iblinkinfo/links", "5    2[", "9    2[", "line 7: no device has the LID 9"},
           {"slurm/conf", "rack[1-2]", "rack[1-3]", "line 5: the switch rack3 is never described"},
           {"slurm/conf", "[08-09]", "[09-08]", "line 2: '09-08' is not a range"},
           {"slurm/conf", "# Two", "Include more.conf #", "line 1: expected SwitchName="},
           {"slurm/scontrol", " Nodes=c4", "", "no leaf has the node c4"},
           {"ns3/hpcc", "5 2 4", "5 2 5", "line 6: 1 links are missing"},
           {"ns3/hpcc", "2 4 25", "2 9 25", "line 5: 9 is outside 0 to 4"},
           {"htsim/three", "Radix_Down 8", "Radix_Down 6",
            "line 16: this tier's Radix_Down must be 8"},
           {"htsim/three", "Bundle", "Bundel", "line 19: unknown setting 'Bundel'"},
           {"dot/hosts", "a -- c", "a -> c", "line 7"},
           {"gml/labels", "\n]", "\n", "line 3: this list is never closed"},
           {"gml/labels", "target 1", "target 2", "line 7: the edge's end '2'"}}) {
    const std::string text = replaceAll(seedText(seed), from, to);
    EXPECT_THAT(refusalOf([&] { parseNetwork(text); }), HasSubstr(cause));
  }
}

TEST(ClusterFiles, GiveAnEdgeItsRateUnderAnyUsualName) {
  for (const auto& [column, slow, fast] :
       std::vector<std::array<std::string, 3>>{{"bandwidth", "25Gbps", "12.5 GB/s"},
                                               {"Speed", "1xEDR", "4xEDR"},
                                               {"capacity", "25G", "100000M"},
                                               {"speed (Mb/s)", "25000", "100Gbps"},
                                               {"bw_gbps", "25", "100"},
                                               {"BANDWIDTH_GBPS", "25", "100Gbps"},
                                               {"link_speed_GBps", "3.125", "100Gbps"},
                                               {"speed", "25 Gbit", "100GbE"},
                                               {"speed", "25gbps", "100 Gb"},
                                               {"rate", "1", "4"}}) {
    EXPECT_EQ(censusOf(fmt::format("source,target,{}\na,b,{}\nb,c,{}\n", column, slow, fast)),
              "3 nodes, 3 switches, 1 link 1/1, 1 link 4/1, 3 rail 1/1")
        << column;
  }
  EXPECT_EQ(censusOf("0 1 {'rate': 0.375, 'delay': '20ns'}\n"),
            "2 nodes, 2 switches, 1 link 3/8 in 20, 2 rail 1/1");
  EXPECT_THAT(refusalOf([] { parseNetwork("source,target,speed\na,b,0Gbps\n"); }),
              HasSubstr("line 2: the speed '0Gbps'"));
  EXPECT_THAT(parseNetwork("source,target,speed,rate\na,b,1Gbps,0.25\n").notes,
              testing::Contains(HasSubstr("another value")));
  EXPECT_THAT(parseNetwork("source,target,speed\na,b,1Gbps\nb,c,\n").notes,
              testing::Contains(HasSubstr("without a speed")));
  EXPECT_THAT(parseNetwork("source,target,speed\na,b,fast\n").notes,
              testing::Contains(HasSubstr("'speed' are ignored")));
}

TEST(ClusterFiles, TakeIbsimsMasksAsItDoes) {
  EXPECT_EQ(censusOf("[root@head ~]# cat net\nSwitch 4 \"a\"\n[1] \"h\"[1]\n[2] \"b\"[1] w=1\n[3] "
                     "\"b\"[2] w=3 s=7 e=2\n"
                     "Switch 2 \"b\"\nHca 1 \"h\"\n"),
            "1 nodes, 2 switches, 1 link 1/4, 1 link 25/2, 1 rail 1/1");
}

TEST(ClusterFiles, JoinOnlyThePortsThatOneHostHas) {
  const auto nodesWith = [](const char* first, const char* second) {
    return parseNetwork(fmt::format("Switch 2 \"s\"\n[1] \"H-1\"[1]\n[2] \"H-2\"[1]\n"
                                    "Ca 1 \"H-1\" # \"{}\"\nCa 1 \"H-2\" # \"{}\"\n",
                                    first, second),
                        {.joinsHosts = true})
        .plan.nodes.size();
  };
  EXPECT_EQ(nodesWith("gpu7 mlx5_0", "gpu7 mlx5_1"), 1);
  EXPECT_EQ(nodesWith("gpu7 HCA-1", "gpu8 HCA-2"), 2);
  EXPECT_EQ(nodesWith("cloned HCA-1", "cloned HCA-1"), 2);
  EXPECT_EQ(nodesWith("localhost HCA-1", "localhost HCA-2"), 2);
  EXPECT_EQ(
      nodesWith("MT4129 ConnectX7 Mellanox Technologies", "MT4129 ConnectX6 Mellanox Technologies"),
      2);
  EXPECT_EQ(censusOf(seedText("ns3/simai"), {.joinsHosts = true}).substr(0, 7), "2 nodes");
}

}  // namespace
}  // namespace fabricsim
