#include "fabricsim/topologies/families/dragonfly.hpp"

#include <algorithm>
#include <numeric>

#include "fabricsim/base/error.hpp"
#include "fabricsim/topologies/drawing/network_layout.hpp"

namespace fabricsim {

namespace {

/// Calls link(from, to) for each global link. A group uses its ports in order, h on each switch.
template <typename Link>
void layGlobalLinks(std::int64_t a, std::int64_t h, std::int64_t groups, Link link) {
  std::vector<std::int64_t> used(groups);
  const auto connect = [&](std::int64_t one, std::int64_t other) {
    link(one * a + used[one]++ / h, other * a + used[other]++ / h);
  };
  for (std::int64_t round = 0; round < a * h / (groups - 1); ++round) {
    for (std::int64_t group = 0; group < groups; ++group) {
      for (std::int64_t lower = 0; lower < group; ++lower) {
        connect(lower, group);
      }
    }
  }
  // The ports that are left join each group to the next few round a circle, and to the one across.
  const std::int64_t left = a * h % (groups - 1);
  for (std::int64_t offset = 1; offset <= left / 2; ++offset) {
    for (std::int64_t group = 0; group < groups; ++group) {
      connect(group, (group + offset) % groups);
    }
  }
  for (std::int64_t group = 0; left % 2 == 1 && group < groups / 2; ++group) {
    connect(group, group + groups / 2);
  }
}

}  // namespace

GraphPlan dragonflyPlan(std::int64_t p, std::int64_t a, std::int64_t h,
                        std::optional<std::int64_t> groups) {
  if (std::min({p, a, h}) < 1) {
    throw InputError(
        "the nodes on a switch (p), the switches in a group (a) and the global links of a switch "
        "(h) must all be at least 1");
  }
  const auto real = [](std::int64_t number) { return static_cast<double>(number); };
  const double maxGroups = real(a) * real(h) + 1;
  if (groups && (*groups < 2 || real(*groups) > maxGroups)) {
    throw InputError(
        "the number of groups (g) must be from 2 to a * h + 1 = {:.0f}, so that a link joins every "
        "two groups",
        maxGroups);
  }
  const double switches = real(a) * (groups ? real(*groups) : maxGroups);
  checkSizeLimits(switches * real(p), switches, switches * (real(p) + real(a) - 1 + real(h)));

  const std::int64_t g = groups.value_or(a * h + 1);
  GraphPlan plan{
      fmt::format("dragonfly:{},{},{}{}", p, a, h, g <= a * h ? fmt::format(",{}", g) : "")};
  for (std::int64_t group = 0; group < g; ++group) {
    for (std::int64_t member = 0; member < a; ++member) {
      plan.addSwitch(fmt::format("group {} [{}]", group, member), p);
      for (std::int64_t other = 0; other < member; ++other) {
        plan.addLink(group * a + other, group * a + member);
      }
    }
  }
  layGlobalLinks(a, h, g, [&](std::int64_t from, std::int64_t to) { plan.addLink(from, to); });
  return plan;
}

Dragonfly::Dragonfly(std::int64_t p, std::int64_t a, std::int64_t h,
                     std::optional<std::int64_t> groups)
    : Graph(dragonflyPlan(p, a, h, groups)),
      groupCount_(static_cast<int>(groups.value_or(a * h + 1))),
      hasSingleLinks_(groupCount_ > a * h),
      switchesInGroup_(static_cast<int>(a)),
      bySwitchesInGroup_(switchesInGroup_),
      byGlobalLinks_(static_cast<int>(h)),
      firstLink_(pairOf(groupCount_, 1)) {
  const auto globalLinks = static_cast<int>(h);
  for (int group = 0; group < groupCount_; ++group) {
    const auto linkedBy = [&](int port) { return port < group ? port : port + 1; };
    for (int first = 0; first < a * h; first += globalLinks) {
      const SwitchId id(static_cast<std::uint32_t>(places_.size()));
      const auto portFor = [&](std::int64_t other) {
        return portTo(id, SwitchId(static_cast<std::uint32_t>(other)));
      };
      places_.push_back({group, linkedBy(first), linkedBy(first + globalLinks - 1),
                         portFor(group * a), portFor(id.value), portFor((group + 1) * a),
                         portFor(groupCount_ * a)});
    }
  }

  layGlobalLinks(a, h, groupCount_, [&](std::int64_t one, std::int64_t other) {
    const SwitchId from(static_cast<std::uint32_t>(one));
    const SwitchId to(static_cast<std::uint32_t>(other));
    links_.insert(links_.end(), {{from, portTo(from, to), to}, {to, portTo(to, from), from}});
  });
  const auto pairOfLink = [&](const GlobalLink& link) {
    return pairOf(groupOf(link.from), groupOf(link.to));
  };
  std::ranges::sort(links_, {}, [&](const GlobalLink& link) {
    return std::tuple(pairOfLink(link), link.from, link.to);
  });
  for (std::size_t index = 0; index < links_.size(); ++index) {
    GlobalLink& link = links_[index];
    ++firstLink_[pairOfLink(link) + 1];
    if (index > 0 && links_[index - 1].from == link.from && links_[index - 1].to == link.to) {
      link.port = links_[index - 1].port + 1;
    }
  }
  std::partial_sum(firstLink_.begin(), firstLink_.end(), firstLink_.begin());
}

void Dragonfly::arrange(const Network& network, NetworkLayout& layout) const {
  layOutGroups(network, layout, switchesInGroup_);
}

int Dragonfly::hopsBetween(SwitchId from, SwitchId to) const {
  if (!hasSingleLinks_) {
    return Graph::hopsBetween(from, to);
  }
  const Place& one = places_[from];
  const Place& other = places_[to];
  if (one.group == other.group) {
    return from == to ? 0 : 1;
  }
  const int direct = 1 + (gateway(one.group, other.group) != from ? 1 : 0) +
                     (gateway(other.group, one.group) != to ? 1 : 0);
  // Two global links that meet at a switch of a third group beat local, global, local.
  const int last = std::min(one.lastLinked, other.lastLinked);
  for (int third = std::max(one.firstLinked, other.firstLinked); direct == 3 && third <= last;
       ++third) {
    if (third != one.group && third != other.group &&
        gateway(third, one.group) == gateway(third, other.group)) {
      return 2;
    }
  }
  return direct;
}

}  // namespace fabricsim
