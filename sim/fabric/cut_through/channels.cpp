#include "fabricsim/sim/fabric/cut_through/channels.hpp"

#include "fabricsim/base/huge_pages.hpp"

namespace fabricsim {

Channels::Channels(const Network& network, const FabricConfig& config)
    : switchPorts_(network.portCount()),
      vcs_(config.vcs),
      bufferFlits_(config.bufferFlits),
      moreLanes_(std::size_t{network.channelCount()} * std::max(0, vcs_ - LinkEnd::inlineLanes),
                 {config.bufferFlits}) {
  reserveInHugePages(ends_, network.channelCount());
  ends_.resize(network.channelCount());
  for (const PortId port : network.ports()) {
    const LinkTraits traits = network.traits(port);
    ends_[port] = {.peer = network.peer(port),
                   .neighbour = network.neighbour(port),
                   .delay = config.delayOf(traits),
                   .width = static_cast<std::uint16_t>(config.widthAt(network, port))};
  }
  for (const NodeId node : network.nodes()) {
    LinkEnd& atSwitch = ends_[network.portOf(node)];
    atSwitch.peer = network.channelFrom(node);
    ends_[network.channelFrom(node)] = {.peer = network.portOf(node),
                                        .neighbour = network.switchOf(node),
                                        .delay = atSwitch.delay,
                                        .width = atSwitch.width};
  }
  for (LinkEnd& end : ends_) {
    end.lanes.fill({config.bufferFlits});
  }
}

}  // namespace fabricsim
