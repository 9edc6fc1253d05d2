#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <tuple>
#include <vector>

#include "fabricsim/routing/navigator.hpp"
#include "fabricsim/sim/fabric/cut_through/packet.hpp"
#include "fabricsim/sim/fabric/fabric_config.hpp"

namespace fabricsim {

/// The timing rules written a second time, as plainly as can be: no events and no credits, just
/// a look at every buffer in every cycle.
class PlainFabric {
 public:
  /// A packet's cycle of delivery, or minus its cycle of dropping; by payload.
  using Endings = std::map<std::uint32_t, Cycle>;

  PlainFabric(Navigator& navigator, const FabricConfig& config)
      : navigator_(navigator),
        network_(navigator.network()),
        config_(config),
        classes_(config.classCount(navigator.traits())) {}

  /// The sources must be alive.
  Endings run(const std::vector<PacketOrder>& orders, Cycle cycles) {
    for (const PacketOrder& order : orders) {
      atNode_[order.source].push_back(plan(order));
    }
    for (now_ = 0; now_ < cycles && endings_.size() < orders.size(); ++now_) {
      moveHeads();
      inject();
    }
    return endings_;
  }

 private:
  struct Traveller {
    PacketOrder order;
    /// The exits and classes still to come; a dropped packet's end before its node's port.
    std::deque<std::pair<PortId, int>> ahead;
    Cycle arrival = 0;
  };
  struct Buffer {
    std::deque<Traveller> packets;
    /// When the sender learns that so many flits are free again.
    std::vector<std::pair<Cycle, int>> freed;
  };

  Traveller plan(const PacketOrder& order) {
    Traveller traveller{order};
    RouteState state;
    if (navigator_.walk(state, order.source, order.destination,
                        [&](const SwitchView& here, const Step& step) {
                          traveller.ahead.emplace_back(here.portId(step.port), step.vcClass);
                        })) {
      traveller.ahead.emplace_back(network_.portOf(order.destination), 0);
    }
    return traveller;
  }

  int room(const Buffer& buffer) const {
    int flits = config_.bufferFlits;
    for (const Traveller& traveller : buffer.packets) {
      flits -= traveller.order.flits;
    }
    for (const auto& [cycle, count] : buffer.freed) {
      flits -= cycle > now_ ? count : 0;
    }
    return flits;
  }

  /// Puts the packet into the emptiest of the virtual channels first, first + stride, ...
  bool enter(Traveller traveller, PortId input, int first, int stride) {
    Buffer* best = &buffers_[{input, first}];
    for (int vc = first; vc < config_.vcs; vc += stride) {
      best = room(buffers_[{input, vc}]) > room(*best) ? &buffers_[{input, vc}] : best;
    }
    if (room(*best) < traveller.order.flits) {
      return false;
    }
    traveller.arrival = now_ + config_.linkDelay;
    best->packets.push_back(std::move(traveller));
    return true;
  }

  bool leave(Traveller traveller) {
    const int flits = traveller.order.flits;
    if (traveller.ahead.empty()) {
      endings_[traveller.order.payload] = -now_;
      return true;
    }
    const auto [exit, vcClass] = traveller.ahead.front();
    traveller.ahead.pop_front();
    if (outputFreeAt_[exit] > now_) {
      return false;
    }
    if (!network_.peer(exit).valid()) {
      endings_[traveller.order.payload] = now_ + config_.linkDelay + flits;
    } else if (!enter(traveller, network_.peer(exit), std::min(vcClass, classes_ - 1), classes_)) {
      return false;
    }
    outputFreeAt_[exit] = now_ + flits;
    return true;
  }

  void moveHeads() {
    std::vector<std::tuple<Cycle, PortId, Buffer*>> heads;
    for (auto& [place, buffer] : buffers_) {
      if (!buffer.packets.empty() && buffer.packets.front().arrival + config_.switchDelay <= now_) {
        heads.emplace_back(buffer.packets.front().arrival, place.first, &buffer);
      }
    }
    std::sort(heads.begin(), heads.end());
    for (const auto& [arrival, input, buffer] : heads) {
      if (inputFreeAt_[input] <= now_ && leave(buffer->packets.front())) {
        const int flits = buffer->packets.front().order.flits;
        inputFreeAt_[input] = now_ + flits;
        buffer->freed.emplace_back(now_ + flits + config_.linkDelay, flits);
        buffer->packets.pop_front();
      }
    }
  }

  void inject() {
    for (auto& [node, queue] : atNode_) {
      if (!queue.empty() && queue.front().order.createdAt <= now_ && nodeFreeAt_[node] <= now_ &&
          enter(queue.front(), network_.portOf(node), 0, 1)) {
        nodeFreeAt_[node] = now_ + queue.front().order.flits;
        queue.pop_front();
      }
    }
  }

  Navigator& navigator_;
  const Network& network_;
  FabricConfig config_;
  int classes_;
  Cycle now_ = 0;
  std::map<NodeId, std::deque<Traveller>> atNode_;
  std::map<std::pair<PortId, int>, Buffer> buffers_;
  std::map<PortId, Cycle> inputFreeAt_;
  std::map<PortId, Cycle> outputFreeAt_;
  std::map<NodeId, Cycle> nodeFreeAt_;
  Endings endings_;
};

}  // namespace fabricsim
