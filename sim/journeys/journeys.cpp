#include "fabricsim/sim/journeys/journeys.hpp"

#include "fabricsim/sim/fabric/fabric_model.hpp"

namespace fabricsim {
namespace {

class WalkEngine final : public JourneyEngine {
 public:
  EngineWork run(Navigator& navigator, std::span<Journey> journeys,
                 const JourneyPlan& plan) override {
    EngineWork work;
    for (Journey& journey : journeys) {
      journey.reset();
      navigator.start(packet_, journey.source, journey.destination,
                      static_cast<std::uint32_t>(&journey - journeys.data()), plan.batch);
      if (plan.recordPaths && !navigator.faults().nodeCutOff(journey.source)) {
        journey.path.push_back({navigator.network().switchOf(packet_.source)});
      }
      journey.delivered = navigator.follow(packet_, [&](const SwitchView& here, const Step& step) {
        if (plan.recordPaths) {
          journey.path.push_back({here.neighbour(step.port)});
        }
      });
      journey.hops = packet_.hops;
      work.traversals += journey.hops + (journey.delivered ? 1 : 0);
    }
    return work;
  }

 private:
  RouteState packet_;
};

class PacketEngine final : public JourneyEngine, private PacketObserver {
 public:
  PacketEngine(const Network& network, const FabricConfig& config)
      : network_(network), config_(config), fabric_(makeFabric(network, config)) {}

  EngineWork run(Navigator& navigator, std::span<Journey> journeys,
                 const JourneyPlan& plan) override {
    work_ = {};
    journeys_ = journeys;
    plan_ = plan;
    finished_.clear();
    for (Journey& journey : journeys) {
      journey.reset();
      finished_.push_back(navigator.faults().nodeCutOff(journey.source));
    }
    if (plan.load) {
      runTogether(navigator, *plan.load);
    }
    fabric_->attach(navigator, *this);
    for (std::uint32_t index = 0; index < journeys.size(); ++index) {
      if (!finished_[index]) {
        send(index, fabric_->now());
        runToEnd();
      }
    }
    return work_;
  }

 private:
  void runTogether(Navigator& navigator, double load) {
    fabric_->attach(navigator, *this);
    const double gap = config_.packetFlits / (load * network_.nodeCount());
    double sent = 0;
    for (std::uint32_t index = 0; index < journeys_.size(); ++index) {
      if (!finished_[index]) {
        send(index, fabric_->now() + static_cast<Cycle>(sent++ * gap));
      }
    }
    runToEnd();
    if (fabric_->unfinished() > 0) {
      work_.resent += fabric_->unfinished();
      fabric_ = makeFabric(network_, config_);
    }
  }

  void send(std::uint32_t index, Cycle createdAt) {
    Journey& journey = journeys_[index];
    journey.path.clear();
    fabric_->send({journey.source, journey.destination, createdAt, config_.packetFlits, index,
                   index, plan_.batch});
  }

  void runToEnd() {
    const std::uint64_t before = fabric_->traversals();
    runOnSimGrid(*fabric_);
    work_.traversals += fabric_->traversals() - before;
  }

  bool followsHops() const override { return plan_.recordPaths; }
  bool ignoresOrder() const override { return true; }
  void packetLeftSwitch(const PacketView& packet, Cycle /*now*/) override {
    const Cycle arrival = packet.readyAt - config_.headCycles() - packet.order.createdAt;
    journeys_[packet.order.payload].path.push_back({packet.at, arrival});
  }
  void packetDelivered(const PacketView& packet, Cycle now) override {
    finish(packet, now - packet.order.createdAt);
  }
  void packetDropped(const PacketView& packet, Cycle /*now*/) override {
    finish(packet, std::nullopt);
  }

  void finish(const PacketView& packet, std::optional<Cycle> latency) {
    Journey& journey = journeys_[packet.order.payload];
    journey.delivered = latency.has_value();
    journey.hops = packet.hops;
    journey.latency = latency;
    finished_[packet.order.payload] = true;
  }

  const Network& network_;
  FabricConfig config_;
  std::unique_ptr<FabricModel> fabric_;
  std::span<Journey> journeys_;
  std::vector<bool> finished_;
  JourneyPlan plan_;
  EngineWork work_;
};

}  // namespace

ValueKind<EngineKind> engineKinds() {
  return oneOf<EngineKind>({{"packet", EngineKind::Packet}, {"walk", EngineKind::Walk}});
}

std::unique_ptr<JourneyEngine> makeJourneyEngine(EngineKind kind, const Network& network,
                                                 const FabricConfig& config) {
  if (kind == EngineKind::Walk) {
    return std::make_unique<WalkEngine>();
  }
  return std::make_unique<PacketEngine>(network, config);
}

}  // namespace fabricsim
