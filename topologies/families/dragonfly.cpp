#include "fabricsim/topologies/families/dragonfly.hpp"

#include <algorithm>

#include "fabricsim/base/error.hpp"

namespace fabricsim {

GraphPlan dragonflyPlan(std::int64_t p, std::int64_t a, std::int64_t h) {
  if (std::min({p, a, h}) < 1) {
    throw InputError("p, a and h must all be at least 1");
  }
  const auto real = [](std::int64_t number) { return static_cast<double>(number); };
  const double switches = real(a) * (real(a) * real(h) + 1);
  checkSizeLimits(switches * real(p), switches, switches * (real(p) + real(a) - 1 + real(h)));

  GraphPlan plan{fmt::format("dragonfly:{},{},{}", p, a, h)};
  const std::int64_t groups = a * h + 1;
  for (std::int64_t group = 0; group < groups; ++group) {
    for (std::int64_t member = 0; member < a; ++member) {
      plan.addSwitch(fmt::format("group {} [{}]", group, member), p);
      for (std::int64_t other = 0; other < member; ++other) {
        plan.addLink(group * a + other, group * a + member);
      }
    }
    // A group's global ports lead to the other groups in order, h of them on each switch.
    for (std::int64_t lower = 0; lower < group; ++lower) {
      plan.addLink(lower * a + (group - 1) / h, group * a + lower / h);
    }
  }
  return plan;
}

Dragonfly::Dragonfly(std::int64_t p, std::int64_t a, std::int64_t h)
    : Graph(dragonflyPlan(p, a, h)), groupSize_(static_cast<int>(a)) {
  const auto globalLinks = static_cast<int>(h);
  for (int port = 0; port < a * h; ++port) {
    holders_.push_back(port / globalLinks);
  }
  for (int group = 0; group <= a * h; ++group) {
    const auto linkedBy = [&](int port) { return port < group ? port : port + 1; };
    for (int first = 0; first < a * h; first += globalLinks) {
      places_.push_back({group, linkedBy(first), linkedBy(first + globalLinks - 1)});
    }
  }
}

int Dragonfly::hopsBetween(SwitchId from, SwitchId to) const {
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
