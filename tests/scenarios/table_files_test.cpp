#include <gmock/gmock.h>

#include "fabricsim/scenarios/inputs/matrix_file.hpp"
#include "fabricsim/scenarios/inputs/placement_file.hpp"
#include "fabricsim/topologies/files/network_file.hpp"
#include "fabricsim/topologies/graph/graph.hpp"
#include "tests/support/networks.hpp"
#include "tests/support/program.hpp"
#include "tests/support/refusal.hpp"

namespace fabricsim {
namespace {

using testing::HasSubstr;

std::string flowsIn(const std::string& content, const std::string& network = "mesh:4") {
  const ScratchFolder folder;
  folder.write("matrix.csv", content);
  std::string text;
  for (const MatrixEntry& entry :
       readMatrix(folder.path() / "matrix.csv", networkOf(network).topology())) {
    text += fmt::format("{}>{} {};", entry.source.value, entry.destination.value, entry.rate);
  }
  return text;
}

TEST(MatrixFile, IsReadAsSpreadsheetsAndPandasSaveIt) {
  for (const std::string content : {
           "0,3,2.5\n1,2,1500",
           "source;destination;rate\n0;3;2,5\n1;2;1500",
           "source;destination;rate\n0;3;2,5\n1;2;1.500",
           "source\tdestination\trate\n0\t3\t2,50\n1\t2\t1\u00A0500,00",
           "source,destination,rate\n0,3,2.5\n1,2,\"1,500\"",
           "sep=;\n0;3;250%\n1;2;1.5E+03",
           ",source,destination,rate\n0,0,3,2.5\n1,1.0,2.0,1500.0",
           "Unnamed: 0,source,destination,rate\n7,0,3,2.5\n9,1,2,1500",
           "#,source,destination,rate\n1,0,3,2.5\n2,1,2,1500",
           "remark,From,To,Rate\n\"hot, see\nbelow\",0,3,2.5\n50 % more,1,2,1500",
           "Rates of 2026,,,\nRows,2,,\n,,,\n,src,dst,rate\n,0,3,2.5\n,1,2,1500\n,,,",
           "% src dst pir\n0 3 2.5\n1 2 1500",
           "0,0,7\n0,3,2.5\n1,2,1500\n2,2,1",
           "| src | dst | rate |\n|---|---|---|\n| 0 | 3 | 2.5 |\n| 1 | 2 | 1500 |",
           "9,0,0,2.5\n0,9,1500,0\n0,0,9,0\n0,0,0,9",
           ",0,1,2,3\n0,0,0,0,2.5\n1,0,0,1500,0\n2,0,0,0,0\n3,0,0,0,0",
           "0,1,2,3\n0,0,0,2.5\n0,0,1500,0\n0,0,0,0\n0,0,0,0",
           "# rate dst src\n2.5,3,0\n1500,2,1",
           "# rate dst src seen\n2.5 3 0 1\n1500 2 1 1",
           "source;3;2\n0;2,5;\n1;;1500",
           "0,3,2.5 # from Z\xfcrich\n1,2,1500",
       }) {
    EXPECT_EQ(flowsIn(content), "0>3 2.5;1>2 1500;") << content;
  }
  EXPECT_EQ(flowsIn("0,3,1.500\n1,2,900"), "0>3 1.5;1>2 900;");
  EXPECT_EQ(flowsIn("0,3,\"1,500\"\n1,2,900"), "0>3 1500;1>2 900;");
  EXPECT_EQ(flowsIn("0\t3\t1.125\n1\t2\t2"), "0>3 1.125;1>2 2;");
  EXPECT_EQ(flowsIn("0 3 1.500\n1 2 2.000"), "0>3 1.5;1>2 2;");
  EXPECT_EQ(flowsIn("0,1,2\n1,2,2\n2,3,2"), "0>1 2;1>2 2;2>3 2;");
  EXPECT_EQ(flowsIn(",0,1,2\n0,0,1,0\n1,0,0,0\n2,5,0,0", "mesh:3"), "0>1 1;2>0 5;");
}

TEST(MatrixFile, IsRefusedWhereItCouldMeanTwoThings) {
  for (const auto& refusal : std::vector<std::pair<std::string, std::string>>{
           {"source;destination;rate\n0;3;1.250\n1;3;800",
            "line 2: rate: '1.250' may be 1.250 or 1250"},
           {"0\t3\t1,125\n1\t3\t2", "line 1: rate: '1,125' may be 1125 or 1.125"},
           {"0 3 1.500\n1 3 900", "may be 1.500 or 1500"},
           {"0;3;0,5\n1;3;0,25\n2;3;0.5\n3;0;1",
            "line 3: rate: '0.5' does not have the decimal mark ','"},
           {"0,2,3\n2,0,1\n3,1,0", "rows of flows, or the square matrix"},
           {",0,1,2\n0,0,3,5\n1,1,2,5", "rows of flows, or the square matrix"},
           {"0,1\n1,0", "a square of 2 rows, and mesh:4 has 4 nodes"},
           {"0,3,2,5\n1,2,3,5", "line 1: it has 4 fields"},
           {"% src dst pir por\n0 3 0.1 0.5", "'por' changes a rate over time"},
           {"0,0,3,5\n1,1,3,9\n2,2,0,1\n3,3,1,2", "rows of flows, or the square matrix of 4"},
           {"0 3 1.234\n1 2 900", "may be 1.234 or 1234"},
           {"src,dst,rate,note\n0,3,1,\"5 in\n1,3,1,x\n2,3,1,6 in\"",
            "line 2: a quote is not closed"},
           {"0,3,NaN", "rate: 'NaN'"},
           {"1,1,5", "nothing is sent"}}) {
    EXPECT_THAT(refusalOf([&] { flowsIn(refusal.first); }), HasSubstr(refusal.second));
  }
}

std::string ranksIn(const std::string& content) {
  const Graph hosts(parseNetwork("SwitchName=top Nodes=ant[01-12]").plan);
  const ScratchFolder folder;
  folder.write("hosts", content);
  std::string text;
  for (const NodeId node : readPlacement(folder.path() / "hosts", hosts)) {
    text += hosts.nameOf(node) + " ";
  }
  return text;
}

TEST(PlacementFile, IsAListAHostFileOrATable) {
  for (const std::string content : {
           "ant11\nant02\nant03",
           "10\r\n1.0\r\n2\r\n",
           "# ours\nant11 # the first\nant02\t# and so on\nant03",
           "ant11 slots=1\nant02\tslots=1 max_slots=4\nant03 slots=1 # last",
           "ant11:1\nant02:1\nant03:1",
           "ant[11,02-03]",
           "# rank node\n0 10\n1 1\n2 2",
           "ant11,ant[02-03]",
           "Node\nant11\nant[02-03]",
           ",node\n0,ant11\n1,ant02\n2,ant03",
           "Job 7\nrank;host;remark\n2;ant03;\n0;ant11;root\n1;ant02;",
       }) {
    EXPECT_EQ(ranksIn(content), "ant11 ant02 ant03 ") << content;
  }
  for (const auto& refusal : std::vector<std::pair<std::string, std::string>>{
           {"ant01 slots=8", "line 1: it gives a node 8 slots"},
           {"ant[01-03]\nant02", "line 2: node ant02 is listed twice"},
           {"0 5\n1 6", "line 1: it has several fields"},
           {"0,5\n1,6", "line 1: it has several fields"},
           {"rank,node\n0,ant01\n2,ant02", "line 3: rank: 2 is outside 0 to 1"},
           {"ant[11-13]", "there is no node 'ant13'"},
           {"# nobody", "lists no node"}}) {
    EXPECT_THAT(refusalOf([&] { ranksIn(refusal.first); }), HasSubstr(refusal.second));
  }
}

}  // namespace
}  // namespace fabricsim
