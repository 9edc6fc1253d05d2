#include <gmock/gmock.h>

#include "fabricsim/topologies/files/network_file.hpp"
#include "tests/support/refusal.hpp"

namespace fabricsim {
namespace {

using testing::HasSubstr;

TEST(EdgeEvidence, OtherFormatsAreRefusedWithWhatTheySeemToBe) {
  for (const auto& other : std::vector<std::pair<std::string, std::string>>{
           {"% a path\n4 3\n2\n1 3\n2 4\n3", "METIS"},
           {"5 5\n2 5\n1 3\n2 4\n3 5\n1 4", "METIS"},
           {"1 4\n0 2\n1 3\n2 4\n0 3", "--file-format adjacency"},
           {"%%MatrixMarket matrix coordinate pattern general\n3 4 2\n1 2\n2 3", "Matrix Market"},
           {"*Vertices 2\n*Edges\n1 2", "Pajek"},
           {"c a path\np edge 3 2\ne 1 2\ne 2 3", "DIMACS"},
           {"NAME : ring\nDIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n2 3\n3 1", "TSPLIB"},
           {"links:\n  - a\n  - b", "YAML"},
           {"[fabric]\nleaves 4", "INI"},
           {"INFO starting\nINFO loading\nINFO done", "a log"},
           {"10:15:00 up\n10:15:07 up", "a log"},
           {"SX6036\tedge\n\tP1 ->\tSX6036 core P3\n\tP2 ->\tHCA_1 n1 P1", "ibdm"},
           {"NODOS 3\nGRADO 2\nN 0\n1 2\nN 1\n0 2\nN 2\n0 1", "CAMINOS"},
           {"1\n3 2 3 100 4096 2.5", "HPCC"},
           {"//a crossbar\nuse_map = 0;\nflit_size = 40;", "GPGPU-Sim"},
           {"# ours\nBlockName=a Nodes=x[1-2]", "line 2: it looks like a Slurm topology of blocks"},
           {"Nodes 2\nConnections 1\n0->1 start 0 size 9", "connection matrix"},
           {"cycle,source,destination\n0,1,2", "a trace"},
           {"rank,node\n0,1\n1,2", "a placement"},
           {"num_ranks 2", "--workload FILE"},
           {"|V|=2\n|E|=2\n0 1\n1 0", "netbench"},
           {R"({"nodes": [], "links": []})", "JSON"},
           {"Unicast lids [0-2] of switch Lid 1\n0x0001 001", "forwarding tables"},
           {"topology = mesh;\nk = 4;", "BookSim configuration"}}) {
    EXPECT_THAT(refusalOf([&] { parseNetwork(other.first); }), HasSubstr(other.second));
  }
  EXPECT_EQ(parseNetwork("Podsize 1\nTiers 1", {.format = FileFormat::Edges}).plan.links.size(), 2);
}

TEST(EdgeEvidence, AFileOfNoKnownKindMustShowThatItIsANetwork) {
  for (const auto& doubt : std::vector<std::pair<std::string, std::string>>{
           {"VERTICES 3\nV 0\n1 2\nV 1\n0 2\nV 2\n0 1", "words keep to one column"},
           {"e 1 2\ne 2 3", "words keep to one column"},
           {"alice,31\nbob,31\ncarol,45", "words keep to one column"},
           {"width 4\nheight 8\ndepth 2", "words keep to one column"},
           {"import os\nimport re\nimport sys", "any list of pairs"},
           {"numpy 1.2\npandas 1.2", "words keep to one column"},
           {"size 4\n0 1\n1 2\n2 3", "line 1: it has a word"},
           {"1 10\n2 24\n3 35", "too many to hang together"},
           {"0.1 20.5\n0.2 22.75\n0.3 31.5", "too many to hang together"},
           {"127.0.0.1 localhost\n10.0.0.7 login", "too many to hang together"},
           {"leaf=a up=s\nleaf=b up=s", "every row looks like a setting"},
           {"- milk\n- eggs", "'-' stands where a switch is expected"},
           {"4 3\n1 2\n2 3\n2 4", "line 1: it may be a link, or count"},
           {"3 2\n1 2 5\n2 3 5", "line 1: it may be a link, or count"},
           {"3 4 3\n1 2 7\n2 3 7\n3 4 7", "line 1: it may be a link, or count"},
           {"Near end,Far end\na,b\nb,c\nc,a", "line 1: no other row has its names"},
           {"[0, 1]\n[1, 2]", "line 1: it has 1 field,"},
           {"Dear all,\nthe new racks arrive on Monday.\nYours", "line 2: it has 6 fields,"}}) {
    EXPECT_THAT(refusalOf([&] { parseNetwork(doubt.first); }),
                testing::AllOf(HasSubstr(doubt.second), HasSubstr("the formats that are read")));
  }
}

TEST(EdgeEvidence, IsAHeaderNamedHostsOrRowsThatHangTogether) {
  const auto links = [](const std::string& text, const ReadSettings& settings = {}) {
    return parseNetwork(text, settings).plan.links.size();
  };
  for (const char* star : {"r0,a\nr0,b\nr0,c", "left core\nmid core\nright core", "a b\na c\na d",
                           "hub 1\nhub 2\n1 2", "source,target\nours one\nours two\nours three"}) {
    EXPECT_EQ(links(star), 3) << star;
  }
  for (const std::string header : {"", "source target\n"}) {
    EXPECT_EQ(parseNetwork(header + "0,0 0,1\n0,1 0,2\n0,2 0,0").plan.switches.size(), 3);
  }
  EXPECT_EQ(links("0 1\n2 3"), 2);
  EXPECT_EQ(links("3 4\n1 2\n2 3\n4 1"), 4);
  EXPECT_EQ(parseNetwork(",u,v\n0,2,3\n1,3,4").plan.switches.size(), 3);
  EXPECT_EQ(links("10 20\n20 40"), 2);
  EXPECT_EQ(links("a b\nb c\nc a\nx y\ny z\nz x"), 6);
  EXPECT_EQ(links("source,target\na,b\nx,y"), 2);
  EXPECT_EQ(links("# FromNodeId\tToNodeId\n10\t20\n30\t50"), 2);
  EXPECT_EQ(links(",0,1\n0,a,b\n1,b,c"), 2);
  EXPECT_EQ(links("1.000000000000000000e+00 2.000000000000000000e+00"), 1);
  EXPECT_EQ(links("h1 0\nh2 1\n0 1", {.hosts = {"h*"}}), 1);
  EXPECT_EQ(links("big 1\nbig 2", {.format = FileFormat::Edges}), 2);
}

TEST(EdgeEvidence, NoLinkIsLostToAMarkOrATitle) {
  for (const auto& doubt : std::vector<std::pair<std::string, std::string>>{
           {"a b\nb Rack #1", "line 2: '#1' may be a comment, or part of a name"},
           {"core,Rack # 1\ncore,Rack # 2", "line 1: '# 1' may be a comment"},
           {"#1,core\nb,core", "line 1: it may be a comment, or a link of '#1'"},
           {"b core\n#2 core", "line 2: it may be a comment, or a link"},
           {"left rack core\ncore b", "line 1: it may be a title, or a link of 'core'"},
           {"link,a,b\n1,2,3\n2,3,4", "line 1: it may be a header"},
           {"source,target\nsource,a", "line 1: it looks like a header, but other rows"},
           {"Z\uFFFDrich Bern", "is not in UTF-8"}}) {
    EXPECT_THAT(refusalOf([&] { parseNetwork(doubt.first); }), HasSubstr(doubt.second));
  }
  for (const std::string text : {"#source,target\na,b", "#0 2\n0 1\n1 2", "#my core\na core"}) {
    EXPECT_THAT(parseNetwork(text).notes, testing::IsEmpty()) << text;
  }
}

}  // namespace
}  // namespace fabricsim
