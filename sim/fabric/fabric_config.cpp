#include "fabricsim/sim/fabric/fabric_config.hpp"

#include <algorithm>

namespace fabricsim {
namespace {

constexpr int mostVcs = 256;
constexpr int mostWidth = 1024;
constexpr int mostFlitsOrCycles = 1'000'000;
constexpr std::uint64_t mostBuffers = 1U << 28;

}  // namespace

void FabricConfig::declareChannels(OptionSet& options) {
  options.add("vcs", "Virtual channels on each input port", vcs, integerIn(1, mostVcs));
  options.add("classes", "Classes that the virtual channels are split into; else the router's own",
              classes, optionally(integerIn(1, mostVcs)));
}

void FabricConfig::declare(OptionSet& options) {
  declareChannels(options);
  declareSwitches(options);
}

void FabricConfig::declareSwitches(OptionSet& options) {
  options.add("buffer-flits", "Size of each virtual channel's buffer, in flits", bufferFlits,
              integerIn(1, mostFlitsOrCycles));
  options.add("packet-flits", "Length of a packet, in flits", packetFlits,
              integerIn(1, mostFlitsOrCycles));
  options.add("link-delay", "Time for a flit or a credit to cross a link, in cycles", linkDelay,
              integerIn(1, mostFlitsOrCycles));
  options.add("switch-delay", "Least time that a packet's head spends in a switch, in cycles",
              switchDelay, integerIn(0, mostFlitsOrCycles));
  declareNodeLinks(options);
  options.add(
      "arbitration", "Which packet goes first: the first at that switch, or the first created",
      arbitration, oneOf<Arbitration>({{"local", Arbitration::Local}, {"age", Arbitration::Age}}));
}

void FabricConfig::declareNodeLinks(OptionSet& options) {
  options.add("node-link-width",
              "Flits per cycle between a node and its switch; else 1, or a file's own",
              nodeLinkWidth, optionally(integerIn(1, mostWidth)));
}

void FabricConfig::check(const Topology& topology) const {
  if (bufferFlits < packetFlits) {
    throw InputError(
        "buffer-flits {0} is less than packet-flits {1}, and a buffer must hold a whole packet; "
        "raise buffer-flits to at least {1}",
        bufferFlits, packetFlits);
  }
  if (classes && *classes > vcs) {
    throw InputError(
        "classes {0} is more than vcs {1}, and each class needs a virtual channel; raise vcs to "
        "at least {0}",
        *classes, vcs);
  }
  const std::uint64_t ports = topology.size().ports;
  if (ports * vcs > mostBuffers) {
    throw InputError("{} with vcs {} has {} buffers, and the limit is {}; lower vcs to {}",
                     topology.name(), vcs, ports * vcs, mostBuffers, mostBuffers / ports);
  }
}

int FabricConfig::classCount(const RouterTraits& router) const {
  return classes.value_or(std::clamp(router.classes, 1, vcs));
}

}  // namespace fabricsim
