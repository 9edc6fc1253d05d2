#include "fabricsim/routing/paths/path_flow.hpp"

#include <algorithm>
#include <utility>

#include "fabricsim/base/random.hpp"

namespace fabricsim {

PathFlow::PathFlow(const FaultSet& faults)
    : faults_(faults),
      network_(faults.network()),
      keepsPortOrder_(!network_.topology().nodeArrangement().sides.empty()),
      visits_(network_.switchCount()) {}

void PathFlow::complete(SwitchId from, SwitchId to, std::size_t enough, PathSet& paths) {
  ++flow_;
  from_ = from;
  to_ = to;
  arrivals_.clear();
  for (std::size_t index = 0; index < paths.size(); ++index) {
    SwitchId at = from;
    for (const Port port : paths[index]) {
      const PortId link = network_.portId(at, port);
      at = network_.neighbour(link);
      enter(at, link);
    }
  }
  while (arrivals_.size() < enough && search()) {
    augment();
  }
  collect(paths);
}

PathFlow::Visit& PathFlow::visit(SwitchId id) {
  Visit& found = visits_[id];
  if (found.flow != flow_) {
    found.flow = flow_;
    found.entry = PortId();
    found.halves[0].potential = found.halves[1].potential =
        network_.topology().hopsBetween(id, to_);
  }
  return found;
}

void PathFlow::enter(SwitchId id, PortId link) {
  if (id == to_) {
    arrivals_.push_back(link);
  } else {
    visit(id).entry = link;
  }
}

/// By any of the links between them, so that parallel links count once.
bool PathFlow::carries(SwitchId from, SwitchId to) {
  const auto leavesIt = [&](PortId link) { return link.valid() && network_.owner(link) == from; };
  return to == to_ ? std::ranges::any_of(arrivals_, leavesIt) : leavesIt(visit(to).entry);
}

bool PathFlow::search() {
  ++search_;
  settled_.clear();
  open_.resize(std::max<std::size_t>(open_.size(), 1));
  for (std::vector<Half>& stack : open_) {
    stack.clear();
  }
  const Half start{from_, true};
  label(start).search = search_;
  label(start).cost = 0;
  open_[0].push_back(start);

  const Label& goal = label({to_, false});
  for (int cost = 0; cost < std::ssize(open_); ++cost) {
    while (!open_[cost].empty()) {
      if (goal.search == search_ && goal.cost == cost) {
        return true;
      }
      const Half half = open_[cost].back();
      open_[cost].pop_back();
      if (label(half).cost == cost) {
        settled_.push_back(half);
        expand(half);
      }
    }
  }
  return false;
}

void PathFlow::expand(Half half) {
  const PortId entry = visit(half.at).entry;
  if (!half.isExit) {
    // At a switch that is taken, the only way on is to undo the hop that led there.
    reach({entry.valid() ? network_.owner(entry) : half.at, true}, half, PortId(),
          entry.valid() ? -1 : 0);
    return;
  }
  if (entry.valid()) {
    reach({half.at, false}, half, PortId(), 0);
  }
  listExits(half.at);
  for (const PortId link : exits_) {
    reach({network_.neighbour(link), false}, half, link, 1);
  }
}

/// The last wins a tie. On a grid that is the lowest axis, which saves classes. Elsewhere the order
/// is shuffled, in a way that is fixed for each pair, so that no link is favoured.
void PathFlow::listExits(SwitchId id) {
  exits_.clear();
  RandomStream random = RandomStream(from_.value).branch(to_.value).branch(id.value);
  for (Port number = network_.portCount(id); number-- > 0;) {
    const PortId link = network_.portId(id, number);
    if (faults_.open(link) && !carries(id, network_.neighbour(link))) {
      exits_.push_back(link);
      if (!keepsPortOrder_) {
        std::swap(exits_.back(), exits_[random.below(static_cast<std::uint32_t>(exits_.size()))]);
      }
    }
  }
}

void PathFlow::reach(Half half, Half parent, PortId link, int hops) {
  const Label& before = label(parent);
  Label& here = label(half);
  // Only undoing a path that was given, and is not the shortest, can cost less than nothing.
  const int cost = before.cost + std::max(0, hops + here.potential - before.potential);
  if (here.search == search_ && here.cost <= cost) {
    return;
  }
  here = {search_, here.potential, cost, parent, link};
  if (cost >= std::ssize(open_)) {
    open_.resize(cost + 1);
  }
  open_[cost].push_back(half);
}

void PathFlow::augment() {
  const Half goal{to_, false};
  const int cost = label(goal).cost;
  for (const Half half : settled_) {
    label(half).potential += cost - label(half).cost;
  }
  for (Half half = goal; half.at != from_; half = label(half).parent) {
    if (!half.isExit) {
      enter(half.at, label(half).link);
    }
  }
}

void PathFlow::collect(PathSet& paths) {
  paths.clear();
  for (const PortId last : arrivals_) {
    backwards_.clear();
    for (PortId link = last; link.valid(); link = visit(network_.owner(link)).entry) {
      backwards_.push_back(network_.portNumber(network_.owner(link), link));
    }
    paths.startPath();
    std::for_each(backwards_.rbegin(), backwards_.rend(), [&](Port port) { paths.extend(port); });
  }
}

}  // namespace fabricsim
