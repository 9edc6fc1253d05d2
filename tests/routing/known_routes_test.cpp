#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "tests/support/networks.hpp"

namespace fabricsim {
namespace {

struct Pair {
  std::uint32_t source;
  std::uint32_t destination;
  /// By shortest, one-port, all-port and go-back.
  std::array<std::string, 4> paths;
};

struct Case {
  std::string spec;
  std::string deadSwitches;
  std::string deadLinks;
  std::vector<Pair> pairs;
};

/// Computed from the model's rules by a separate program.
std::vector<Case> knownRoutes() {
  return {
      {"mikant:3,3",
       "1,16,22,29,33",
       "",
       {
           {49, 15, {"dropped", "25 34 13 5", "25 34 13 5", "25 34 13 5"}},
           {10, 7, {"3 13 34 10 2", "3 13 34 10 2", "3 13 34 10 2", "3 13 34 10 2"}},
           {49, 24, {"dropped", "dropped", "dropped", "25 34 26 35 17 8"}},
       }},
      {"mikant:3,4",
       "4,7,16,27,41,46,58,60,62,69,72,85,90,92,99,103,108,113,117,130,134,143,144,152",
       "",
       {
           {30, 33, {"10 36 11", "10 36 11", "10 36 11", "10 36 11"}},
           {91, 56, {"dropped", "dropped", "dropped", "84 111 135 114 138 75 45 18"}},
           {4,
            138,
            {"dropped", "1 28 61 160 127 100", "1 28 61 160 127 100", "1 28 61 160 127 100"}},
           {97,
            141,
            {"dropped", "dropped", "86 111 141 78 159 126 101", "86 111 141 78 159 126 101"}},
       }},
      {"clos:3,3",
       "3,6,7,34,39,41,44",
       "",
       {
           {2, 47, {"0 11 38 35 24", "0 11 38 35 24", "0 11 38 35 24", "0 11 38 35 24"}},
           {5, 53, {"dropped", "1 11 38 35 26", "1 11 38 35 26", "1 11 38 35 26"}},
           {3, 50, {"dropped", "dropped", "1 11 38 35 25", "1 11 38 35 25"}},
           {12, 49, {"dropped", "dropped", "dropped", "4 13 40 28 19 29 38 35 25"}},
       }},
      {"fattree:3,4",
       "5,9,13,33,38,45,50,53,61,64,68,70,72,78,100,102",
       "",
       {
           {3, 63, {"dropped", "dropped", "dropped", "1 27 54 90 63 39 66 93 75 48 21"}},
           {72, 66, {"24 51 75 48 22", "24 51 75 48 22", "24 51 75 48 22", "24 51 75 48 22"}},
           {47, 34, {"dropped", "dropped", "15 43 67 37 11", "15 43 67 37 11"}},
           {25,
            57,
            {"dropped", "8 34 58 85 76 46 19", "8 34 58 85 76 46 19", "8 34 58 85 76 46 19"}},
       }},
      {"mikant:3,3",
       "",
       "22-32,23-32,10-31,25-34,8-17,1-9,19-28,4-14,11-29,20-28,1-10,24-35",
       {
           {48, 13, {"dropped", "dropped", "dropped", "25 35 14 5 13 4"}},
           {8, 53, {"2 11 35 26", "2 11 35 26", "2 11 35 26", "2 11 35 26"}},
           {45, 26, {"dropped", "24 33 15 8", "24 33 15 8", "24 33 15 8"}},
           {5, 48, {"dropped", "dropped", "1 11 35 25", "1 11 35 25"}},
       }},
      {"torus:6x5",
       "0,1,10,14,25",
       "",
       {
           {7, 29, {"7 6 11 5 29", "7 6 11 5 29", "7 6 11 5 29", "7 6 11 5 29"}},
           {23, 8, {"dropped", "dropped", "dropped", "23 22 21 20 19 13 7 8"}},
           {11, 20, {"dropped", "11 17 16 15 21 20", "11 17 16 15 21 20", "11 17 16 15 21 20"}},
       }},
      {"mesh:4x4x3",
       "2,19,26,30,32,36,42",
       "5-21,38-42,6-7,33-37",
       {
           {47, 27, {"47 43 27", "47 43 27", "47 43 27", "47 43 27"}},
           {38, 28, {"dropped", "38 37 41 40 44 28", "38 37 41 40 44 28", "38 37 41 40 44 28"}},
           {35, 45, {"dropped", "dropped", "dropped", "35 34 33 17 21 25 29 45"}},
           {38, 16, {"dropped", "dropped", "38 37 21 20 16", "38 37 21 20 16"}},
       }},
      {"hypercube:5",
       "1,3,13,24,27,28",
       "",
       {
           {25, 19, {"dropped", "25 17 19", "25 17 19", "25 17 19"}},
           {9, 16, {"9 8 0 16", "9 8 0 16", "9 8 0 16", "9 8 0 16"}},
           {5, 9, {"dropped", "dropped", "dropped", "5 4 0 8 9"}},
           {5, 25, {"dropped", "dropped", "5 21 17 25", "5 21 17 25"}},
       }},
  };
}

std::string pathText(const std::optional<Path>& path) {
  return path ? fmt::to_string(fmt::join(*path, " ")) : "dropped";
}

TEST(KnownRoutes, AreTakenByTheFourRouters) {
  for (const Case& known : knownRoutes()) {
    const Network network = networkOf(known.spec);
    const FaultSet faults = faultsOf(network, known.deadSwitches, known.deadLinks);
    for (const Pair& pair : known.pairs) {
      for (std::size_t index = 0; index < pair.paths.size(); ++index) {
        Navigator navigator = navigatorOf(routersByStrength.at(index), faults);
        EXPECT_EQ(pathText(walkPath(navigator, NodeId(pair.source), NodeId(pair.destination))),
                  pair.paths.at(index))
            << known.spec << " " << navigator.routerName() << " from " << pair.source;
      }
    }
  }
}

TEST(KnownRoutes, XyzBreaksAHalfRingTieByParity) {
  const Network network = networkOf("torus:8x8");
  const FaultSet faults(network);
  Navigator xyz = navigatorOf("xyz", faults);
  EXPECT_EQ(walkPath(xyz, NodeId(25), NodeId(13)), (Path{25, 24, 31, 30, 29, 21, 13}));
  EXPECT_EQ(walkPath(xyz, NodeId(2), NodeId(6)), (Path{2, 3, 4, 5, 6}));
}

}  // namespace
}  // namespace fabricsim
