#include "fabricsim/faults/regions.hpp"

#include <set>

#include <gmock/gmock.h>

#include "fabricsim/faults/named_faults.hpp"
#include "fabricsim/topologies/families/tree.hpp"
#include "tests/support/networks.hpp"
#include "tests/support/program.hpp"
#include "tests/support/refusal.hpp"

namespace fabricsim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Ids = std::set<std::uint32_t>;

Ids killedBy(const std::string& spec, const std::string& option, const std::string& text) {
  NamedFaults named;
  OptionSet options;
  named.declare(options);
  options.find(option)->assign({text});
  const Network network = networkOf(spec);
  const FaultSet faults = named.applyTo(network);
  Ids dead;
  for (const SwitchId id : network.switches()) {
    if (faults.switchDead(id)) {
      dead.insert(id.value);
    }
  }
  return dead;
}

TEST(Regions, BlocksWrapOnlyOnATorus) {
  EXPECT_THAT(killedBy("mesh:4x4", "dead-blocks", "3x2@1,2"), ElementsAre(9, 10, 11, 13, 14, 15));
  EXPECT_THAT(killedBy("torus:4x4", "dead-blocks", "2x2@15"), ElementsAre(0, 3, 12, 15));
  EXPECT_THAT(killedBy("torus:2x1x3", "dead-blocks", "2x1x2@1,0,2"), ElementsAre(0, 1, 4, 5));
  EXPECT_THAT(killedBy("hypercube:3", "dead-blocks", "2x1x2@2"), ElementsAre(2, 3, 6, 7));
  EXPECT_THAT(killedBy("mesh:4x4", "dead-blocks", "1x2@0,1,2x1@2,1x1@3,3"),
              ElementsAre(2, 3, 4, 8, 15));
}

TEST(Regions, LevelsSpanAllGroupsOrOne) {
  EXPECT_THAT(killedBy("mikant:2,3", "dead-levels", "1"), ElementsAre(4, 5, 6, 7, 12, 13, 14, 15));
  EXPECT_THAT(killedBy("mikant:2,3", "dead-levels", "0@1"), ElementsAre(8, 9, 10, 11));
  EXPECT_THAT(killedBy("clos:2,3", "dead-levels", "2"), ElementsAre(16, 17, 18, 19));
  EXPECT_THAT(killedBy("fattree:2,2", "dead-levels", "0,1"), ElementsAre(0, 1, 2, 3));
}

TEST(Regions, SubtreesAreWhatTheWiringLeadsDownTo) {
  for (const std::string spec : {"mikant:2,4", "mikant:3,3", "fattree:2,4", "clos:3,3"}) {
    const Network network = networkOf(spec);
    const auto& tree = *network.topology().as<Tree>();
    for (const SwitchId top : network.switches()) {
      const std::vector<int> hops = breadthFirstHops(FaultSet(network), top);
      Ids below;
      for (const SwitchId id : network.switches()) {
        if (hops[id.value] == tree.place(top).level - tree.place(id).level) {
          below.insert(id.value);
        }
      }
      EXPECT_EQ(killedBy(spec, "dead-subtrees", std::to_string(top.value)), below) << spec;
    }
  }
}

TEST(Regions, AreRefusedWithTheCause) {
  for (const auto& refusal : std::vector<std::array<std::string, 4>>{
           {"mesh:4x4", "dead-blocks", "2x2@3,0", "only a torus wraps round; start at 2"},
           {"torus:4x4", "dead-blocks", "2x5@0", "axis 1 of torus:4x4: 5 is outside 1 to 4"},
           {"torus:4x4", "dead-blocks", "2x2", "as in 1x1@0"},
           {"torus:4x4", "dead-blocks", "2@0", "a length for each axis"},
           {"torus:4x4", "dead-blocks", "2x2@1,1,1", "has 3 coordinates"},
           {"mikant:2,3", "dead-blocks", "2x2@0", "has no blocks"},
           {"mikant:2,3", "dead-levels", "2", "2 is outside 0 to 1"},
           {"fattree:2,3", "dead-levels", "1@1", "group of fattree:2,3"},
           {"clos:2,3", "dead-levels", "2@0", "in no group"},
           {"clos:2,3", "dead-subtrees", "20", "20 is outside 0 to 19"},
           {"dragonfly:1,2,1", "dead-subtrees", "0", "has no levels"}}) {
    EXPECT_THAT(refusalOf([&] { killedBy(refusal[0], refusal[1], refusal[2]); }),
                HasSubstr(refusal[3]));
  }
}

TEST(Regions, ReachAStudyAndTheScenarioThatRepeatsIt) {
  const ScratchFolder folder;
  const std::string options = " --rates 0,10% --routers go-back --fault-sets 2 --format csv";
  const std::string listed =
      runFabricsim("sweep torus:4x4 --dead-switches 0,3,12,15" + options).out;
  EXPECT_EQ(parseResults(listed).at(0)["faulty"], 4);
  EXPECT_EQ(runFabricsim("sweep torus:4x4 --dead-blocks 2x2@3,3" + options).out, listed);

  const Results first = resultsOf("failures torus:4x4 --dead-blocks 2x2@3,3 --out a", folder);
  EXPECT_EQ(resultsOf("run a/failures.repeat.toml", folder).at(0).fields, first.at(0).fields);
}

TEST(Regions, AreMissingFromWhatDescribeCounts) {
  EXPECT_EQ(resultsOf("describe torus:8x8 --dead-blocks 3x2@7,7").at(0)["switches"], 58);
  EXPECT_EQ(resultsOf("describe fattree:3,3 --dead-levels 2").at(0)["switches"], 18);
  EXPECT_LT(resultsOf("describe mikant:3,3 --dead-subtrees 9").at(0)["switches"], 36);
}

}  // namespace
}  // namespace fabricsim
