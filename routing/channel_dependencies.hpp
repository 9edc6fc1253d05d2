#pragma once

#include <compare>
#include <tuple>
#include <vector>

#include "fabricsim/routing/navigator.hpp"

namespace fabricsim {

/// One class of a channel between two switches.
struct ClassedChannel {
  bool operator==(const ClassedChannel&) const = default;
  std::strong_ordering operator<=>(const ClassedChannel& other) const {
    return std::tie(channel, vcClass) <=> std::tie(other.channel, other.vcClass);
  }

  PortId channel;
  int vcClass = 0;
};

/// Some packet holds a buffer at the end of `held` while it asks for `wanted`.
struct Dependency {
  bool operator==(const Dependency&) const = default;
  std::strong_ordering operator<=>(const Dependency& other) const {
    return std::tie(held, wanted) <=> std::tie(other.held, other.wanted);
  }

  ClassedChannel held;
  ClassedChannel wanted;
};

/// Gathers the dependencies of a router's paths, each once.
class DependencyCollector {
 public:
  explicit DependencyCollector(Navigator& navigator);

  /// Walks from `source` to every other live node, and appends the dependencies not seen before.
  /// A packet that is dropped counts for as far as it gets.
  void walkFrom(NodeId source, std::vector<Dependency>& found);

 private:
  Navigator& navigator_;
  RouteState packet_;
  /// By class and then by channel: what it is known to want.
  std::vector<IdVector<PortId, std::vector<ClassedChannel>>> known_;
};

}  // namespace fabricsim
