#include "fabricsim/routing/rules/class_timetable.hpp"

#include <numeric>
#include <queue>

namespace fabricsim {

/// How much it matters that packets can go from one channel to another without a change of class.
class ClassTimetable::Turns {
 public:
  explicit Turns(const Network& network)
      : network_(network),
        weights_(network.portCount()),
        inward_(network.portCount()),
        outward_(network.portCount()) {}

  void add(PortId entry, PortId exit, std::uint64_t weight) {
    const SwitchId at = network_.neighbour(entry);
    weights_[entry].resize(network_.portCount(at));
    weights_[entry][network_.portNumber(at, exit)] += weight;
    outward_[entry] += weight;
    inward_[exit] += weight;
  }

  /// Takes next the channel that breaks the least weight of turns into it, for the weight that it
  /// frees.
  IdVector<PortId, std::uint32_t> order() && {
    using Entry = std::pair<double, PortId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    IdVector<PortId, std::uint32_t> places(network_.portCount(), PortId::none);
    for (const PortId channel : network_.ports()) {
      queue.emplace(harmOf(channel), channel);
    }
    for (std::uint32_t next = 0; !queue.empty();) {
      const auto [harm, channel] = queue.top();
      queue.pop();
      if (places[channel] == PortId::none && harm == harmOf(channel)) {
        places[channel] = next++;
        remove(channel, [&](PortId other) {
          if (places[other] == PortId::none) {
            queue.emplace(harmOf(other), other);
          }
        });
      }
    }
    return places;
  }

 private:
  double harmOf(PortId channel) const {
    return static_cast<double>(inward_[channel]) / (static_cast<double>(outward_[channel]) + 1e-9);
  }

  template <typename OnChange>
  void remove(PortId channel, OnChange onChange) {
    for (Port port = 0; port < std::ssize(weights_[channel]); ++port) {
      if (const std::uint64_t weight = weights_[channel][port]; weight > 0) {
        const PortId exit = network_.portId(network_.neighbour(channel), port);
        inward_[exit] -= weight;
        onChange(exit);
      }
    }
    const SwitchId at = network_.owner(channel);
    for (Port port = 0; inward_[channel] > 0 && port < network_.portCount(at); ++port) {
      if (const PortId entry = network_.peer(network_.portId(at, port));
          entry.valid() && !weights_[entry].empty()) {
        outward_[entry] -= weights_[entry][network_.portNumber(at, channel)];
        onChange(entry);
      }
    }
  }

  const Network& network_;
  /// By the entry, and then by the exit's port number.
  IdVector<PortId, std::vector<std::uint64_t>> weights_;
  IdVector<PortId, std::uint64_t> inward_;
  IdVector<PortId, std::uint64_t> outward_;
};

ClassTimetable::ClassTimetable(const FaultSet& faults, std::size_t destinations,
                               const WaysTo& waysTo)
    : network_(faults.network()) {
  std::vector<bool> sends(network_.switchCount());
  for (const SwitchId id : liveEndSwitches(faults)) {
    sends[id.value] = true;
  }
  std::vector<std::size_t> open(destinations);
  std::iota(open.begin(), open.end(), 0);
  std::vector<Holders> holders(destinations);
  do {
    Turns turns(network_);
    std::erase_if(open, [&](std::size_t destination) {
      return !addTurns(waysTo(destination, holders[destination]), sends, holders[destination],
                       turns);
    });
    places_.push_back(std::move(turns).order());
  } while (!open.empty());
  classCount_ = faults.mayChange() ? RouterTraits::unboundedClasses
                                   : std::max(1, static_cast<int>(places_.size()) - 1);
}

/// No packet overtakes one in a higher class, so the highest class on each channel is enough.
bool ClassTimetable::addTurns(const Ways& ways, const std::vector<bool>& sends, Holders& holders,
                              Turns& turns) const {
  constexpr int unused = -1;

  const auto openClass = static_cast<int>(places_.size());
  std::vector<int> highest(ways.ports.size(), unused);
  bool isReached = false;
  const Holders before = std::exchange(holders, Holders(network_.portCount()));
  for (auto id = ways.order.rbegin(); id != ways.order.rend(); ++id) {
    // Each hop that is left doubles a turn's weight, as far as sums of weights cannot overflow.
    const std::uint64_t weight = std::uint64_t{1} << std::min(ways.hops[*id], 40);
    for (std::uint32_t way = ways.ranges[*id].first; way < ways.ranges[*id].end; ++way) {
      const PortId entry = ways.ports[way];
      const bool starts = before.empty() ? sends[id->value] : before[entry.value];
      const int held = std::max(highest[way], starts ? std::max(0, openClass - 1) : unused);
      holders[entry.value] = held == openClass;
      const Ways::Range onward = ways.ranges[network_.neighbour(entry)];
      isReached = isReached || held == openClass;
      for (std::uint32_t next = onward.first; held != unused && next < onward.end; ++next) {
        if (held == openClass) {
          turns.add(entry, ways.ports[next], weight);
        }
        highest[next] = std::max(
            highest[next], held == openClass ? held : classAfter(entry, ways.ports[next], held));
      }
    }
  }
  return isReached;
}

}  // namespace fabricsim
