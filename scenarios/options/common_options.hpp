#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "fabricsim/faults/named_faults.hpp"
#include "fabricsim/faults/random_faults.hpp"
#include "fabricsim/scenarios/options/network_options.hpp"
#include "fabricsim/sim/journeys/journeys.hpp"

// The options that several studies share.

namespace fabricsim {

/// Throws an InputError unless there are two nodes to send between.
void checkHasPairs(const Topology& topology);

/// Throws an InputError if that many routes of every pair are too many to walk.
void checkHopsToWalk(const Topology& topology, int routesOfPair);

/// Throws an InputError if the network joins hosts, which `what` cannot deal with.
void checkJoinsNoHosts(const Topology& topology, std::string_view what);

inline constexpr std::string_view defaultRouter = "shortest";

void declareRouter(OptionSet& options, std::string& name);
void declareRouters(OptionSet& options, std::vector<std::string>& names);

/// The routers of those names, without repeats. Throws an InputError unless all fit.
std::vector<const RouterEntry*> findRouters(const Catalog& catalog,
                                            const std::vector<std::string>& names,
                                            const std::vector<TopologyPointer>& topologies);

/// What routers draw from in one fault set. All routers get the same.
inline RandomStream routerStream(std::uint64_t seed, std::uint64_t faultSet = 0) {
  return RandomStream(seed).branch("routers").branch(faultSet);
}

/// Named faults, and what random ones are drawn from.
struct FaultOptions {
  void declare(OptionSet& options);
  /// All but the count, for a study that takes several of those at once.
  void declareWithoutCount(OptionSet& options);

  /// The study's rates, or else the one that the count amounts to. Throws an InputError if both are
  /// given, or the network has too few parts.
  std::vector<double> ratesOn(const Topology& topology, const std::vector<double>& rates,
                              const std::vector<double>& defaultRates = {0}) const;

  NamedFaults named;
  FaultKind kind = FaultKind::Switches;
  std::int64_t seed = 1;
  std::optional<std::uint32_t> count;
};

/// For a study of a single fault set: the first that a sweep would draw at that rate.
struct SingleFaultSetOptions : FaultOptions {
  void declare(OptionSet& options);
  bool any() const { return rate > 0 || count > 0U || !named.empty(); }

  FaultSet applyTo(const Network& network) const;

  double rate = 0;
};

/// A built network with its named faults, ready for random ones to be drawn on top.
struct Testbed {
  Testbed(TopologyPointer topology, const FaultOptions& options);
  Testbed(const Testbed&) = delete;
  Testbed& operator=(const Testbed&) = delete;
  ~Testbed() = default;

  Network network;
  FaultSet namedFaults;
  RandomFaults randomFaults;
};

struct EngineOptions {
  void declare(OptionSet& options);
  /// Throws an InputError if the settings do not fit the network, or a trial does not fit memory.
  void check(const Topology& topology) const;
  double trialBytes(const Topology& topology) const;

  EngineKind kind = EngineKind::Packet;
  FabricConfig fabric;
};

}  // namespace fabricsim
