#include "fabricsim/topologies/families/slim_fly.hpp"

#include "fabricsim/base/error.hpp"
#include "fabricsim/topologies/drawing/network_layout.hpp"
#include "fabricsim/topologies/families/finite_field.hpp"

namespace fabricsim {
namespace {

void checkPrimePower(int q) {
  if (!FiniteField::primeOf(q)) {
    int next = std::max(q, 2);
    while (!FiniteField::primeOf(next)) {
      ++next;
    }
    throw InputError("q must be a power of a prime; the next valid network is slimfly:{}", next);
  }
}

/// The exponents of the differences between neighbours in a group of the first half. Those of the
/// second half are one more.
std::vector<int> localExponents(int q) {
  std::vector<int> exponents;
  for (int exponent = 0; exponent < q - 1 + (q % 4 == 3 ? 1 : 0); exponent += 2) {
    exponents.push_back(q % 4 == 3 && 2 * exponent > q ? exponent - 1 : exponent);
  }
  return exponents;
}

GraphPlan slimFlyPlan(std::int64_t order, std::optional<std::int64_t> nodesOnSwitch) {
  const double switches = 2 * static_cast<double>(order) * static_cast<double>(order);
  checkSizeLimits(0, switches, 0);
  const auto q = static_cast<int>(order);
  checkPrimePower(q);
  const std::vector<int> exponents = localExponents(q);
  const std::int64_t degree = q + std::ssize(exponents);
  const std::int64_t nodes = nodesOnSwitch.value_or((degree + 1) / 2);
  if (nodes < 1) {
    throw InputError("a switch needs at least 1 node");
  }
  checkSizeLimits(switches * static_cast<double>(nodes), switches,
                  switches * (static_cast<double>(nodes) + static_cast<double>(degree)));

  const FiniteField field(q);
  GraphPlan plan{
      fmt::format("slimfly:{}{}", q, nodes != (degree + 1) / 2 ? fmt::format(",{}", nodes) : "")};
  for (int id = 0; id < 2 * q * q; ++id) {
    const int half = id / (q * q);
    const int group = id / q % q;
    const int member = id % q;
    plan.addSwitch(fmt::format("[{},{},{}]", half, group, member), nodes);
    for (const int exponent : exponents) {
      if (const int other = field.sum(member, field.power(exponent + half)); other > member) {
        plan.addLink(id, id - member + other);
      }
    }
    // A switch of the second half is a line, and is linked to the points that lie on it.
    for (int x = 0; half == 1 && x < q; ++x) {
      plan.addLink(x * q + field.sum(field.product(group, x), member), id);
    }
  }
  return plan;
}

}  // namespace

SlimFly::SlimFly(std::int64_t q, std::optional<std::int64_t> nodesOnSwitch)
    : Graph(slimFlyPlan(q, nodesOnSwitch)), q_(static_cast<std::uint32_t>(q)) {}

std::vector<std::uint64_t> SlimFly::switchPairsByHops() const {
  const std::uint64_t switches = size().switches;
  const std::uint64_t neighbours = 2 * std::uint64_t{size().switchLinks};
  return {0, neighbours, switches * (switches - 1) - neighbours};
}

void SlimFly::arrange(const Network& network, NetworkLayout& layout) const {
  layOutGroups(network, layout, q_);
}

}  // namespace fabricsim
