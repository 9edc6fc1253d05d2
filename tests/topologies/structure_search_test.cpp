#include "fabricsim/topologies/structure/structure_search.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include <gtest/gtest.h>

#include "fabricsim/base/random.hpp"
#include "fabricsim/topologies/structure/bisection.hpp"
#include "fabricsim/topologies/structure/closed_forms.hpp"
#include "fabricsim/topologies/structure/metis_bisection.hpp"
#include "tests/support/grids.hpp"
#include "tests/support/networks.hpp"

// The searches are held against the definitions, and the formulas against the searches.

namespace fabricsim {
namespace {

using Links = std::vector<std::pair<int, int>>;

GraphPlan planOf(const std::vector<int>& nodesOnSwitches, const Links& links) {
  GraphPlan plan;
  for (const int nodes : nodesOnSwitches) {
    plan.nodes.insert(plan.nodes.end(), nodes,
                      {.at = SwitchId(static_cast<std::uint32_t>(plan.switches.size()))});
    plan.switches.emplace_back();
  }
  for (const auto& [from, to] : links) {
    plan.links.push_back({SwitchId(from), SwitchId(to)});
  }
  return plan;
}

/// All but the bisection.
auto propertiesOf(const Structure& known) {
  return std::tuple(known.components, known.minDegree, known.maxDegree, known.vertexConnectivity,
                    known.edgeConnectivity, known.bipartite, known.balanced, known.hamiltonian,
                    known.vertexSymmetric);
}

/// Tries every set of switches, as the bits of a number, and every order of them.
class BruteForce {
 public:
  BruteForce(std::vector<int> nodes, Links links)
      : nodes_(std::move(nodes)),
        links_(std::move(links)),
        size_(static_cast<int>(nodes_.size())),
        all_((1U << size_) - 1),
        between_(size_, std::vector<int>(size_)) {
    for (const auto& [from, to] : links_) {
      between_[to][from] = ++between_[from][to];
    }
  }

  Structure structure() const {
    Structure found{.components = components(all_),
                    .minDegree = cut(1),
                    .vertexConnectivity = size_ - 1,
                    .edgeConnectivity = cut(1),
                    .balanced = false};
    std::pair<int, int> evenest(imbalance(0), 0);
    for (unsigned set = 1; set <= all_; ++set) {
      if (std::has_single_bit(set)) {
        found.minDegree = std::min(found.minDegree, cut(set));
        found.maxDegree = std::max(found.maxDegree, cut(set));
      }
      if (components(set) > 1) {
        found.vertexConnectivity = std::min(*found.vertexConnectivity, size_ - std::popcount(set));
      }
      if (set != all_) {
        found.edgeConnectivity = std::min(*found.edgeConnectivity, cut(set));
      }
      if (cut(set) == std::ssize(links_)) {
        found.bipartite = true;
        found.balanced = *found.balanced || 2 * std::popcount(set) == size_;
      }
      evenest = std::min(evenest, {imbalance(set), cut(set)});
    }
    found.bisection.atMost = evenest.second;
    tryEveryOrder(found);
    return found;
  }

 private:
  static bool has(unsigned set, int vertex) { return (set >> vertex & 1) != 0; }

  int cut(unsigned set) const {
    return static_cast<int>(std::ranges::count_if(
        links_, [&](auto link) { return has(set, link.first) != has(set, link.second); }));
  }

  int imbalance(unsigned set) const {
    int difference = 0;
    for (int vertex = 0; vertex < size_; ++vertex) {
      difference += has(set, vertex) ? nodes_[vertex] : -nodes_[vertex];
    }
    return std::abs(difference);
  }

  std::uint32_t components(unsigned set) const {
    std::uint32_t count = 0;
    for (; set != 0; ++count) {
      unsigned part = std::bit_floor(set);
      for (int round = 0; round < size_; ++round) {
        for (const auto& [from, to] : links_) {
          const unsigned ends = 1U << from | 1U << to;
          part |= (ends & part) != 0 ? ends & set : 0;
        }
      }
      set &= ~part;
    }
    return count;
  }

  void tryEveryOrder(Structure& found) const {
    std::vector<int> order(size_);
    std::iota(order.begin(), order.end(), 0);
    std::set<int> imagesOfFirst;
    found.hamiltonian = false;
    do {
      bool isCycle = size_ > 2;
      for (int step = 0; isCycle && step < size_; ++step) {
        isCycle = between_[order[step]][order[(step + 1) % size_]] > 0;
      }
      found.hamiltonian = *found.hamiltonian || isCycle;
      if (std::ranges::all_of(links_, [&](auto link) {
            return between_[order[link.first]][order[link.second]] ==
                   between_[link.first][link.second];
          })) {
        imagesOfFirst.insert(order[0]);
      }
    } while (std::next_permutation(order.begin(), order.end()));
    found.vertexSymmetric = std::ssize(imagesOfFirst) == size_;
  }

  std::vector<int> nodes_;
  Links links_;
  int size_;
  unsigned all_;
  std::vector<std::vector<int>> between_;
};

/// Unions of permutations are often regular, which makes symmetry worth asking about.
Links randomLinks(int size, RandomStream& random) {
  Links links;
  const bool byPermutations = random.below(2) == 0;
  std::vector<int> order(size);
  std::iota(order.begin(), order.end(), 0);
  for (std::uint32_t rounds = random.below(byPermutations ? 3 : 5) + 1; rounds > 0; --rounds) {
    for (int place = 1; place < size; ++place) {
      std::swap(order[place], order[random.below(place + 1)]);
    }
    for (int from = 0; from < size; ++from) {
      if (const int to = byPermutations ? order[from] : static_cast<int>(random.below(size));
          to != from) {
        links.emplace_back(from, to);
      }
    }
  }
  return links;
}

TEST(StructureSearch, MatchesTheDefinitionsOnRandomMultigraphs) {
  RandomStream random(1);
  for (int trial = 0; trial < 400; ++trial) {
    std::vector<int> nodes(1 + trial % 7);
    std::ranges::generate(nodes, [&] { return trial % 2 == 0 ? 1 : random.below(4); });
    const Links links = randomLinks(static_cast<int>(nodes.size()), random);
    SCOPED_TRACE(testing::PrintToString(std::pair(nodes, links)));

    Structure expected = BruteForce(nodes, links).structure();
    const Structure found = structureBySearch(SwitchGraph(planOf(nodes, links)));
    if (expected.components > 1 && expected.bipartite && nodes.size() % 2 == 0) {
      expected.balanced.reset();
    }
    ASSERT_EQ(propertiesOf(found), propertiesOf(expected));
    ASSERT_EQ(found.bisection.atMost, expected.bisection.atMost);
    ASSERT_TRUE(found.bisection.isExact());
  }
}

/// An outer ring, spokes, and an inner ring that skips.
SwitchGraph petersenGraph(int ring, int skip) {
  Links links;
  for (int at = 0; at < ring; ++at) {
    links.insert(links.end(),
                 {{at, (at + 1) % ring}, {at, ring + at}, {ring + at, ring + (at + skip) % ring}});
  }
  return SwitchGraph(planOf(std::vector(std::size_t{2} * ring, 1), links));
}

TEST(StructureSearch, KnowsTheGeneralisedPetersenGraphs) {
  for (int ring = 5; ring <= 17; ++ring) {
    for (int skip = 2; 2 * skip < ring; ++skip) {
      SCOPED_TRACE(testing::PrintToString(std::pair(ring, skip)));
      const Structure found = structureBySearch(petersenGraph(ring, skip));
      const int square = skip * skip % ring;
      EXPECT_EQ(found.vertexSymmetric,
                square == 1 || square == ring - 1 || (ring == 10 && skip == 2));
      EXPECT_EQ(found.hamiltonian, ring % 6 != 5 || (skip != 2 && 2 * skip + 1 != ring));
      EXPECT_EQ(found.vertexConnectivity, 3);
    }
  }
}

TEST(StructureSearch, FindsCutsBelowTheLeastDegree) {
  // Two cliques of six, and three links between them that two switches on one side hold.
  Links links{{0, 6}, {0, 7}, {1, 8}};
  for (int one = 0; one < 6; ++one) {
    for (int other = 0; other < one; ++other) {
      links.insert(links.end(), {{one, other}, {6 + one, 6 + other}});
    }
  }
  const Structure found = structureBySearch(SwitchGraph(planOf(std::vector(12, 1), links)));
  EXPECT_EQ(found.minDegree, 5);
  EXPECT_EQ(found.edgeConnectivity, 3);
  EXPECT_EQ(found.vertexConnectivity, 2);
}

TEST(ClosedForms, OfAllSmallGridsMatchTheSearches) {
  for (const auto& grid : gridsOfUpTo(30)) {
    SCOPED_TRACE(grid->name());
    const Structure found = structureBySearch(SwitchGraph(Network(grid)));
    EXPECT_EQ(propertiesOf(structureByFormula(*grid).value()), propertiesOf(found));
    EXPECT_TRUE(found.bisection.isExact());
    EXPECT_EQ(knownBisectionWidth(*grid), found.bisection.atMost);
  }
}

TEST(ClosedForms, OfSmallTreesMatchTheSearches) {
  for (const std::string spec :
       {"mikant:2,2", "mikant:3,2", "mikant:4,2", "mikant:5,2", "mikant:2,3", "mikant:3,3",
        "fattree:2,2", "fattree:3,2", "fattree:5,2", "fattree:2,3", "fattree:3,3", "fattree:2,4",
        "clos:2,2", "clos:3,2", "clos:5,2", "clos:2,3"}) {
    SCOPED_TRACE(spec);
    const Network network = networkOf(spec);
    const Structure formula = structureByFormula(network.topology()).value();
    const Structure found = structureBySearch(SwitchGraph(network));
    EXPECT_EQ(propertiesOf(formula), propertiesOf(found));
    EXPECT_TRUE(found.bisection.isExact());
    EXPECT_LE(formula.bisection.atLeast, found.bisection.atMost);
    EXPECT_GE(formula.bisection.atMost, found.bisection.atMost);
    EXPECT_EQ(knownBisectionWidth(network.topology()).has_value(), spec != "mikant:3,3");
  }
}

TEST(ClosedForms, OfLargerBisectionsAreNotBeatenByMetis) {
  for (const std::string spec :
       {"torus:7x7", "torus:7x5x3", "torus:5x5x2", "torus:3x3x3x2", "torus:9x6x2x2", "mesh:7x5x3",
        "mesh:9x4x3", "mesh:8x8x4", "mikant:4,3", "clos:3,3"}) {
    const Network network = networkOf(spec);
    const std::uint32_t width = knownBisectionWidth(network.topology()).value();
    const auto found =
        bisectByMetis(SwitchGraph(network), network.nodeCount() / 2, network.nodeCount());
    EXPECT_GE(found, width) << spec;
    EXPECT_LE(found, width * 5 / 4) << spec;
  }
}

TEST(StructureSearch, DoesNotCallABisectionExactThatItCouldNotProve) {
  const Bisection found = searchBisection(SwitchGraph(networkOf("torus:12x12")));
  EXPECT_GE(found.atMost, 24U);
  EXPECT_FALSE(found.isExact());
}

}  // namespace
}  // namespace fabricsim
