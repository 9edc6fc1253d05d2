#pragma once

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <set>
#include <vector>

#include "fabricsim/routing/navigator.hpp"
#include "fabricsim/sim/fabric/fabric_config.hpp"
#include "fabricsim/sim/fabric/packet_view.hpp"
#include "tests/sim/plain_allocator.hpp"

namespace fabricsim {

/// Wormhole switching written a second time, as plainly as can be: a record for every flit, and a
/// look at every buffer in every cycle. It knows no adaptive routers and no wide links.
class PlainWormhole {
 public:
  struct Flit {
    int packet;
    int number;
  };
  /// Numbered by the end of the link that it is at, and then by its virtual channel.
  struct Buffer {
    enum class State { Idle, Routing, Active, Granted, Holding };

    std::deque<Flit> flits;
    int credits = 0;
    bool isAllocated = false;
    State state = State::Idle;
    Cycle actsAt = 0;
    PortId exit;
    int next = 0;
  };

  /// The sources must be alive.
  PlainWormhole(Navigator& navigator, const FabricConfig& config,
                const std::vector<PacketOrder>& orders)
      : network_(navigator.network()),
        config_(config),
        pipeline_(pipelineOf(config)),
        stages_(stagesOf(config)),
        classes_(config.classCount(navigator.traits())),
        buffers_(std::size_t{network_.channelCount()} * config.vcs,
                 {.credits = config.bufferFlits}) {
    for (const PacketOrder& order : orders) {
      senders_[order.source].packets.push_back(static_cast<int>(packets_.size()));
      Traveller& packet = packets_.emplace_back(Traveller{order});
      const auto note = [&](const SwitchView& here, const Step& step) {
        packet.ahead.emplace_back(here.portId(step.port), step.vcClass);
      };
      if (RouteState state; navigator.walk(state, order.source, order.destination, note)) {
        packet.ahead.emplace_back(network_.portOf(order.destination), anyClass);
        nodeAt_[network_.portOf(order.destination)] = order.destination;
      }
    }
  }

  void run(Cycle cycle) {
    now_ = cycle;
    for (const int buffer : creditsDue_[now_]) {
      ++buffers_[buffer].credits;
    }
    for (const auto& [buffer, flit] : flitsDue_[now_]) {
      receive(buffer, flit);
    }
    for (; cycleOf(step_) == now_; ++step_) {
      allocateVcs();
      allocateCrossbars();
    }
    for (auto& [node, sender] : senders_) {
      inject(node, sender);
    }
  }

  const std::vector<Buffer>& buffers() const { return buffers_; }

  /// A packet's cycle of delivery, or minus its cycle of dropping; by payload.
  std::map<std::uint32_t, Cycle> endings;
  bool keptOrder = true;

 private:
  using State = Buffer::State;
  static constexpr int anyClass = -1;

  struct Traveller {
    PacketOrder order;
    /// The exits and classes still before its head.
    std::deque<std::pair<PortId, int>> ahead;
    int flitsEnded = 0;
  };
  struct Sender {
    std::deque<int> packets;
    int flitsSent = 0;
    int vc = -1;
  };

  Cycle cycleOf(Cycle step) const {
    return static_cast<Cycle>(
               std::ceil(static_cast<double>(step + 1) / pipeline_.internalSpeedup)) -
           1;
  }
  int bufferAt(PortId end, int vc) const { return static_cast<int>(end.value) * config_.vcs + vc; }
  PortId inletOf(int buffer) const { return PortId(buffer / config_.vcs); }
  int switchBuffers() const { return bufferAt(PortId(network_.portCount()), 0); }
  int roomToStart(int least) const {
    return pipeline_.waitsForTailCredit ? config_.bufferFlits : least;
  }
  Cycle ageOf(const Buffer& buffer) const {
    return config_.arbitration == Arbitration::Age
               ? packets_[buffer.flits.front().packet].order.createdAt
               : 0;
  }

  /// Unless it is pipelined, a stage starts nothing while it is at work.
  Cycle startOfStage(std::map<SwitchId, std::set<Cycle>>& stage, int buffer, Cycle step,
                     int delay) const {
    std::set<Cycle>& starts = stage[network_.owner(inletOf(buffer))];
    while (!pipeline_.isPipelined && delay > 1 &&
           starts.upper_bound(step - delay) != starts.lower_bound(step)) {
      ++step;
    }
    starts.insert(step);
    return step;
  }

  void returnCredit(int buffer) {
    const bool toNode = buffer < switchBuffers() && !network_.peer(inletOf(buffer)).valid();
    creditsDue_[now_ + config_.linkDelay + 1 + (toNode ? 0 : pipeline_.creditDelay)].push_back(
        buffer);
  }

  void receive(int buffer, Flit flit) {
    if (buffer < switchBuffers()) {
      buffers_[buffer].flits.push_back(flit);
    } else {
      returnCredit(buffer);
      end(flit, now_);
    }
  }

  void end(Flit flit, Cycle ending) {
    Traveller& packet = packets_[flit.packet];
    keptOrder = keptOrder && flit.number == packet.flitsEnded;
    if (++packet.flitsEnded == packet.order.flits) {
      endings[packet.order.payload] = ending;
    }
  }

  void allocateVcs() {
    std::vector<PlainAllocator::Wish> wishes;
    for (int id = 0; id < switchBuffers(); ++id) {
      Buffer& buffer = buffers_[id];
      if (buffer.state == State::Idle && !buffer.flits.empty()) {
        buffer.state = State::Routing;
        buffer.actsAt = startOfStage(routingStarts_, id, step_, stages_.routing) + stages_.routing;
      }
      if (buffer.state == State::Routing && buffer.actsAt == step_) {
        askForVc(id, wishes);
      }
    }
    for (const auto& [id, next] :
         vcAllocator_.match(wishes, pipeline_.vcAllocator, pipeline_.allocatorIterations)) {
      auto& ahead = packets_[buffers_[id].flits.front().packet].ahead;
      activate(buffers_[id], ahead.front().first);
      ahead.pop_front();
      buffers_[id].next = next;
      buffers_[next].isAllocated = true;
    }
  }

  void askForVc(int id, std::vector<PlainAllocator::Wish>& wishes) {
    Buffer& buffer = buffers_[id];
    const auto& ahead = packets_[buffer.flits.front().packet].ahead;
    if (ahead.empty()) {
      activate(buffer, PortId());
      return;
    }
    buffer.actsAt = step_ + std::max(1, stages_.vcAllocation);
    const auto [exit, vcClass] = ahead.front();
    for (int vc = 0; vc < config_.vcs; ++vc) {
      const int next = bufferAt(
          vcClass == anyClass ? network_.channelFrom(nodeAt_.at(exit)) : network_.peer(exit), vc);
      if ((vcClass == anyClass || vc % classes_ == std::min(vcClass, classes_ - 1)) &&
          !buffers_[next].isAllocated && buffers_[next].credits >= roomToStart(0)) {
        wishes.push_back({id, next, id, ageOf(buffer)});
      }
    }
  }

  void activate(Buffer& buffer, PortId exit) const {
    buffer.state = State::Active;
    buffer.actsAt = step_ + stages_.vcAllocation;
    buffer.exit = exit;
  }

  PlainAllocator::Wish crossingOf(int id) const {
    const PortId inlet = inletOf(id);
    return {static_cast<int>(inlet.value) * pipeline_.inputSpeedup +
                id % config_.vcs % pipeline_.inputSpeedup,
            static_cast<int>(buffers_[id].exit.value) * pipeline_.outputSpeedup +
                network_.portNumber(network_.owner(inlet), inlet) % pipeline_.outputSpeedup,
            id, ageOf(buffers_[id])};
  }

  void allocateCrossbars() {
    std::vector<PlainAllocator::Wish> wishes;
    std::vector<PlainAllocator::Wish> held;
    for (int id = 0; id < switchBuffers(); ++id) {
      Buffer& buffer = buffers_[id];
      if (buffer.state == State::Holding) {
        held.push_back(crossingOf(id));
        buffer.state = buffers_[buffer.next].credits > 0 ? State::Granted : State::Active;
        buffer.actsAt = buffer.state == State::Granted ? step_ : step_ + 1;
      } else if (buffer.state == State::Active && buffer.actsAt <= step_ && !buffer.flits.empty()) {
        askForCrossbar(id, wishes);
      }
    }
    for (const PlainAllocator::Wish& hold : held) {
      std::erase_if(wishes, [&](const auto& wish) {
        return wish.input == hold.input || wish.output == hold.output;
      });
    }
    for (const auto& [id, output] :
         switchAllocator_.match(wishes, pipeline_.switchAllocator, pipeline_.allocatorIterations)) {
      buffers_[id].state = State::Granted;
      --buffers_[id].actsAt;
    }
    for (int id = 0; id < switchBuffers(); ++id) {
      if (buffers_[id].state == State::Granted && buffers_[id].actsAt == step_) {
        moveFlit(id);
      }
    }
  }

  void askForCrossbar(int id, std::vector<PlainAllocator::Wish>& wishes) {
    Buffer& buffer = buffers_[id];
    buffer.actsAt = step_ + stages_.switchAllocation;
    if (!buffer.exit.valid()) {
      buffer.state = State::Granted;
      buffer.actsAt = step_;
    } else if (buffers_[buffer.next].credits > 0) {
      wishes.push_back(crossingOf(id));
    }
  }

  void moveFlit(int id) {
    Buffer& buffer = buffers_[id];
    const Flit flit = buffer.flits.front();
    buffer.flits.pop_front();
    returnCredit(id);
    const bool isTail = flit.number + 1 == packets_[flit.packet].order.flits;
    if (buffer.exit.valid()) {
      const Cycle crossesFrom = startOfStage(crossbarStarts_, id, step_ + 1, stages_.crossbar);
      const Cycle leavesAt =
          std::max(cycleOf(crossesFrom + stages_.crossbar - 1), linkFreeAt_[buffer.exit]);
      linkFreeAt_[buffer.exit] = leavesAt + 1;
      send(flit, buffer.next, leavesAt);
      buffers_[buffer.next].isAllocated = !isTail;
    } else {
      end(flit, -now_);
    }
    const bool holds = pipeline_.holdsSwitch && buffer.exit.valid() && !buffer.flits.empty();
    buffer.state = holds ? State::Holding : State::Active;
    buffer.state = isTail ? State::Idle : buffer.state;
    buffer.actsAt = step_ + 1;
  }

  void send(Flit flit, int buffer, Cycle leavesAt) {
    --buffers_[buffer].credits;
    flitsDue_[leavesAt + config_.linkDelay + 1].emplace_back(buffer, flit);
  }

  void inject(NodeId node, Sender& sender) {
    if (sender.packets.empty() || packets_[sender.packets.front()].order.createdAt > now_) {
      return;
    }
    const bool isHead = sender.flitsSent == 0;
    for (int turn = 1; turn <= (isHead ? config_.vcs : 1); ++turn) {
      const int vc = isHead ? (sender.vc + turn) % config_.vcs : sender.vc;
      const int buffer = bufferAt(network_.portOf(node), vc);
      if (buffers_[buffer].credits >= (isHead ? roomToStart(1) : 1)) {
        sender.vc = vc;
        send({sender.packets.front(), sender.flitsSent++}, buffer, now_);
        break;
      }
    }
    if (sender.flitsSent == packets_[sender.packets.front()].order.flits) {
      sender.flitsSent = 0;
      sender.packets.pop_front();
    }
  }

  const Network& network_;
  FabricConfig config_;
  Pipeline pipeline_;
  StageDelays stages_;
  int classes_;
  Cycle now_ = 0;
  Cycle step_ = 0;
  std::vector<Buffer> buffers_;
  std::vector<Traveller> packets_;
  std::map<NodeId, Sender> senders_;
  std::map<PortId, NodeId> nodeAt_;
  std::map<PortId, Cycle> linkFreeAt_;
  std::map<SwitchId, std::set<Cycle>> routingStarts_;
  std::map<SwitchId, std::set<Cycle>> crossbarStarts_;
  std::map<Cycle, std::vector<int>> creditsDue_;
  std::map<Cycle, std::vector<std::pair<int, Flit>>> flitsDue_;
  PlainAllocator vcAllocator_;
  PlainAllocator switchAllocator_;
};

}  // namespace fabricsim
