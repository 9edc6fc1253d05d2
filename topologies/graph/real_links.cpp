#include "fabricsim/topologies/graph/real_links.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace fabricsim {
namespace {

/// The first of the commonest, in the order of `Before`.
template <typename Before, typename Links>
std::optional<double> commonestSpeedAmong(const Links& links) {
  std::map<float, std::size_t, Before> counts;
  for (const auto& link : links) {
    if (link.traits.gbps > 0) {
      ++counts[link.traits.gbps];
    }
  }
  const auto commonest =
      std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
  return counts.empty() ? std::nullopt
                        : std::optional(asWritten(commonest->first) * bytesPerSecondInGbps);
}

void convertLink(LinkTraits& traits, const Units& units) {
  if (traits.gbps > 0) {
    traits.setRate(
        withErrorPlace(fmt::format("a link of {:g}Gbps, relative to a --bandwidth of {:g}Gbps",
                                   traits.gbps, units.gbps()),
                       [&] { return Rate::near(traits.gbps / units.gbps()); }));
  }
  if (traits.nanoseconds > 0) {
    constexpr double most = std::numeric_limits<std::uint16_t>::max();
    const double cycles = std::max(1.0, std::round(traits.nanoseconds / units.cycleNanoseconds()));
    if (cycles > most) {
      throw InputError(
          "a link of {:g}ns would take {:g} cycles of {:g}ns, and the limit is {}; raise "
          "--flit-bytes or lower --bandwidth, which makes a cycle longer",
          traits.nanoseconds, cycles, units.cycleNanoseconds(), most);
    }
    traits.delay = static_cast<std::uint16_t>(cycles);
  }
}

}  // namespace

double asWritten(float figure) { return toReal(fmt::format("{}", figure)).value_or(figure); }

std::optional<double> usualSpeedOf(const GraphPlan& plan) {
  // A tie is settled so that no node link is above rate 1, and no other link below it.
  const std::optional<double> ofNodes = commonestSpeedAmong<std::greater<>>(plan.nodes);
  return ofNodes ? ofNodes : commonestSpeedAmong<std::less<>>(plan.links);
}

bool hasRealLinks(const GraphPlan& plan) {
  const auto isReal = [](const auto& link) {
    return link.traits.gbps > 0 || link.traits.nanoseconds > 0;
  };
  return std::ranges::any_of(plan.nodes, isReal) || std::ranges::any_of(plan.links, isReal);
}

void convertRealLinks(GraphPlan& plan) {
  if (!plan.units.bandwidth) {
    plan.units.bandwidth = usualSpeedOf(plan);
  }
  for (GraphPlan::Link& link : plan.links) {
    convertLink(link.traits, plan.units);
  }
  for (GraphPlan::Node& node : plan.nodes) {
    convertLink(node.traits, plan.units);
  }
  for (GraphPlan::Rail& rail : plan.furtherRails) {
    convertLink(rail.cable.traits, plan.units);
  }
}

std::optional<LinkTraits> worstRoundingOf(const GraphPlan& plan) {
  std::optional<LinkTraits> worst;
  double worstChange = 0.05;
  const auto weigh = [&](const auto& link) {
    const double given = link.traits.nanoseconds;
    const double taken = link.traits.delay * plan.units.cycleNanoseconds();
    if (given > 0 && std::abs(taken / given - 1) > worstChange) {
      worstChange = std::abs(taken / given - 1);
      worst = link.traits;
    }
  };
  std::ranges::for_each(plan.links, weigh);
  std::ranges::for_each(plan.nodes, weigh);
  return worst;
}

}  // namespace fabricsim
