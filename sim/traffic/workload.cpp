#include "fabricsim/sim/traffic/workload.hpp"

#include <algorithm>

namespace fabricsim {
namespace {

class SyntheticWorkload final : public Workload {
 public:
  SyntheticWorkload(const Network& network, const Traffic& traffic, const Injection& injection,
                    PacketMix packets, RandomStream random)
      : traffic_(traffic), injection_(injection), packets_(std::move(packets)) {
    const RandomStream times = random.branch("times");
    const RandomStream destinations = random.branch("destinations");
    sources_.reserve(network.nodeCount());
    for (const NodeId node : network.nodes()) {
      sources_.push_back({injection.start(times.branch(node.value)),
                          destinations.branch(node.value), traffic.sends(node)});
      senderCount_ += sources_.back().sends ? 1 : 0;
    }
  }

  std::uint32_t senderCount() const override { return senderCount_; }

  std::optional<PacketOrder> next(NodeId source) override {
    Source& state = sources_[source];
    const Cycle cycle =
        state.sends ? injection_.nextCreation(state.clock, traffic_.intensity(source)) : never;
    if (cycle == never) {
      return std::nullopt;
    }
    return PacketOrder{source, traffic_.draw(source, state.destinations),
                       cycle,  packets_.draw(state.destinations),
                       0,      source.value + state.given++};
  }

  std::uint64_t countBefore(NodeId source, Cycle end) const override {
    Injection::Clock clock = sources_[source].clock;
    std::uint64_t count = 0;
    while (sources_[source].sends &&
           injection_.nextCreation(clock, traffic_.intensity(source)) < end) {
      ++count;
    }
    return count;
  }

  void prefetchFor(NodeId source) const override { prefetch(sources_[source]); }

 private:
  struct alignas(64) Source {
    Injection::Clock clock;
    RandomStream destinations;
    bool sends;
    std::uint32_t given = 0;
  };

  const Traffic& traffic_;
  Injection injection_;
  PacketMix packets_;
  IdVector<NodeId, Source> sources_;
  std::uint32_t senderCount_ = 0;
};

class TraceWorkload final : public Workload {
 public:
  TraceWorkload(const Trace& trace, const FaultSet& faults)
      : sources_(faults.network().nodeCount()),
        liveCount_(static_cast<std::uint32_t>(liveNodes(faults).size())) {
    for (const PacketOrder& order : trace) {
      sources_[order.source].orders.push_back(order);
    }
  }

  std::uint32_t senderCount() const override { return liveCount_; }

  std::optional<PacketOrder> next(NodeId source) override {
    Source& state = sources_[source];
    return state.given < state.orders.size() ? std::optional(state.orders[state.given++])
                                             : std::nullopt;
  }

  std::uint64_t countBefore(NodeId source, Cycle end) const override {
    const Source& state = sources_[source];
    const auto first = state.orders.begin() + state.given;
    return std::ranges::lower_bound(first, state.orders.end(), end, {}, &PacketOrder::createdAt) -
           first;
  }

 private:
  struct Source {
    Trace orders;
    std::uint32_t given = 0;
  };

  IdVector<NodeId, Source> sources_;
  std::uint32_t liveCount_;
};

}  // namespace

std::unique_ptr<Workload> syntheticWorkload(const Network& network, const Traffic& traffic,
                                            const Injection& injection, PacketMix packets,
                                            RandomStream random) {
  return std::make_unique<SyntheticWorkload>(network, traffic, injection, std::move(packets),
                                             random);
}

Trace liveTrace(const Trace& trace, const FaultSet& faults) {
  Trace live = trace;
  std::erase_if(live, [&](const PacketOrder& order) {
    return faults.nodeCutOff(order.source) || faults.nodeCutOff(order.destination);
  });
  return live;
}

std::unique_ptr<Workload> traceWorkload(const Trace& trace, const FaultSet& faults) {
  return std::make_unique<TraceWorkload>(liveTrace(trace, faults), faults);
}

}  // namespace fabricsim
