#include "fabricsim/topologies/families/topology_registry.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "fabricsim/topologies/families/dragonfly.hpp"
#include "fabricsim/topologies/families/grid.hpp"
#include "fabricsim/topologies/families/hyperx.hpp"
#include "fabricsim/topologies/families/tree.hpp"

namespace fabricsim {
namespace {

/// The numbers between separators; there must be `count` of them unless that is 0.
std::vector<std::int64_t> parseNumbers(std::string_view text, char separator, std::size_t count,
                                       std::string_view expected) {
  std::vector<std::int64_t> numbers;
  for (const std::string& piece : split(text, separator)) {
    const std::optional<std::int64_t> number = toInteger(piece);
    if (!number) {
      const std::string cause =
          piece.empty() ? "a number is missing" : fmt::format("'{}' is not a whole number", piece);
      throw InputError("{}; expected {}", cause, expected);
    }
    numbers.push_back(*number);
  }
  if (count != 0 && numbers.size() != count) {
    throw InputError("expected {}", expected);
  }
  return numbers;
}

/// Builds the network of depth n. If that is refused and a shallower one is not, it names that.
template <typename Make>
std::shared_ptr<const Topology> makeOrNameSmaller(std::int64_t n, Make make) {
  try {
    return make(n);
  } catch (const InputError& refusal) {
    for (std::int64_t depth = std::min<std::int64_t>(n - 1, 32); depth >= 2; --depth) {
      std::string fitting;
      try {
        fitting = make(depth)->name();
      } catch (const InputError&) {
        continue;
      }
      throw InputError("{}, such as {}", refusal.what(), fitting);
    }
    throw;
  }
}

TopologyFamily gridFamily(Grid::Kind kind, const std::string& name, std::string help) {
  const std::string example = name + ":8x8x4";
  return {name, std::move(help), example, [=](std::string_view text) {
            const std::string expected = "sides joined by x, as in " + example;
            return std::make_shared<Grid>(kind,
                                          parseNumbers(canonicalName(text), 'x', 0, expected));
          }};
}

std::shared_ptr<const Topology> makeHypercube(std::string_view text) {
  const std::int64_t axes = parseNumbers(text, ',', 1, "the number of axes, as in hypercube:8")[0];
  if (axes < 1) {
    throw InputError("it needs at least one axis; the nearest valid network is hypercube:1");
  }
  return makeOrNameSmaller(axes, [](std::int64_t n) {
    checkSizeLimits(std::exp2(static_cast<double>(n)), 0, 0);
    return std::make_shared<Grid>(Grid::Kind::Hypercube, std::vector<std::int64_t>(n, 2));
  });
}

TopologyFamily treeFamily(Tree::Kind kind, std::string help) {
  const std::string name(Tree::familyName(kind));
  const std::string example = name + ":4,5";
  return {name, std::move(help), example, [=](std::string_view text) {
            const auto numbers = parseNumbers(text, ',', 2, "k,n as in " + example);
            return makeOrNameSmaller(numbers[1], [&](std::int64_t n) {
              return std::make_shared<Tree>(kind, numbers[0], n);
            });
          }};
}

std::shared_ptr<const Topology> makeDragonfly(std::string_view text) {
  const auto numbers = parseNumbers(text, ',', 3, "p,a,h as in dragonfly:2,4,2");
  return std::make_shared<Dragonfly>(numbers[0], numbers[1], numbers[2]);
}

std::shared_ptr<const Topology> makeHyperX(std::string_view text) {
  constexpr std::string_view expected =
      "sides and perhaps the nodes on a switch, as in hyperx:4x4,2";
  const std::size_t comma = text.find(',');
  const std::int64_t nodes = comma == std::string_view::npos
                                 ? 1
                                 : parseNumbers(text.substr(comma + 1), ',', 1, expected)[0];
  return std::make_shared<HyperX>(
      parseNumbers(canonicalName(text.substr(0, comma)), 'x', 0, expected), nodes);
}

}  // namespace

TopologyRegistry builtInTopologies() {
  TopologyRegistry families("topology");
  families.add(gridFamily(Grid::Kind::Torus, "torus", "Grid of any sides with wrap-around links"));
  families.add(gridFamily(Grid::Kind::Mesh, "mesh", "Grid of any sides"));
  families.add({"hypercube", "Grid of n axes of side 2", "hypercube:8", makeHypercube});
  families.add(treeFamily(Tree::Kind::Mikant, "Mirrored k-ary n-tree of 2k^n nodes"));
  families.add(treeFamily(Tree::Kind::FatTree, "k-ary n-tree of k^n nodes"));
  families.add(treeFamily(Tree::Kind::Clos, "Two k-ary n-trees with shared roots, 2k^n nodes"));
  families.add({"dragonfly", "p nodes on each of a switches in a group, with h global links each",
                "dragonfly:2,4,2", makeDragonfly});
  families.add({"hyperx", "Flattened butterfly: every axis fully connected, then nodes per switch",
                "hyperx:4x4,2", makeHyperX});
  return families;
}

std::shared_ptr<const Topology> parseTopology(std::string_view spec,
                                              const TopologyRegistry& families) {
  return withErrorPlace(fmt::format("network '{}'", spec), [&] {
    const std::size_t colon = spec.find(':');
    const TopologyFamily& family = families.find(spec.substr(0, colon));
    if (colon == std::string_view::npos) {
      throw InputError("its size is missing; write it as in {}", family.example);
    }
    if (spec.find(':', colon + 1) != std::string_view::npos) {
      throw InputError(
          "it has two colons; put spaces between networks, or in a scenario make them an array");
    }
    return family.make(spec.substr(colon + 1));
  });
}

}  // namespace fabricsim
