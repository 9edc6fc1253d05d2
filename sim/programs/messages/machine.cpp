#include "fabricsim/sim/programs/messages/machine.hpp"

#include "fabricsim/faults/reachability.hpp"
#include "fabricsim/sim/traffic/traffic.hpp"

namespace fabricsim {
namespace {

/// SimGrid's clock is a double, which holds whole cycles exactly up to 2^53.
constexpr Cycle lastCycle = Cycle{1} << 50;

}  // namespace

Machine::Machine(Navigator& navigator, const MachineConfig& config)
    : navigator_(navigator),
      nodes_(liveNodes(navigator.faults())),
      fabric_(makeFabric(navigator.network(), config.fabric)),
      post_(*fabric_, nodes_, config.flitBytes, [this](int rank) { wakeIfDone(rank); }),
      ranks_(nodes_.size()) {
  fabric_->attach(navigator, post_);
}

RunResult Machine::run(const std::function<void(Process&)>& program) {
  actors_.emplace(size(), [&](int rank) { runRank(rank, program); });
  runOnSimGrid(*this);
  if (failure_) {
    std::rethrow_exception(failure_);
  }
  result_.messages = post_.messagesSent();
  result_.traversals = fabric_->traversals();
  result_.flitsCarried = post_.flitsCarried();
  return std::move(result_);
}

void Machine::runRank(int rank, const std::function<void(Process&)>& program) {
  try {
    Process process(*this, rank);
    program(process);
    if (ranks_[rank].requestsOpen > 0) {
      throw InputError("the program on {} ended without waiting for {} of its sends and receives",
                       nameOf(rank), ranks_[rank].requestsOpen);
    }
    result_.cycles = now();
  } catch (const Stop&) {
    // The reason is in the result.
  } catch (...) {
    failure_ = failure_ ? failure_ : std::current_exception();
  }
}

void Machine::checkPeer(int rank, int peer) const {
  // After a failure, the other side's memory may be gone.
  if (failure_ || stopped_) {
    throw Stop();
  }
  if (peer < 0 || peer >= size()) {
    throw InputError("{} names rank {}, but the ranks are 0 to {}", nameOf(rank), peer, size() - 1);
  }
}

Request Machine::startSend(int rank, int to, ConstRegion data, int tag) {
  checkPeer(rank, to);
  ++ranks_[rank].requestsOpen;
  return {post_.postSend({rank, to, tag}, data).value, true};
}

Request Machine::startReceive(int rank, int from, Region data, int tag) {
  checkPeer(rank, from);
  ++ranks_[rank].requestsOpen;
  return {post_.postReceive({from, rank, tag}, data).value, false};
}

Cycle Machine::doneAt(const Request& request) const {
  const PostOffice::Message& message = post_[PostOffice::MessageId(request.message_)];
  return request.sends_ ? message.sentAt : message.receivedAt;
}

Cycle Machine::wait(int rank, Request request) {
  if (!request.pending()) {
    throw InputError("{} waits for a request that is not under way", nameOf(rank));
  }
  Rank& state = ranks_[rank];
  state.awaited = std::move(request);
  if (doneAt(state.awaited) == never) {
    block(rank);
  }
  const Request done = std::move(state.awaited);
  const Cycle cycle = doneAt(done);
  post_.release(PostOffice::MessageId(done.message_));
  --state.requestsOpen;
  return cycle;
}

void Machine::compute(int rank, Cycle cycles) {
  if (cycles < 0 || cycles > lastCycle - now()) {
    throw InputError("{} computes for {} cycles, but time must stay within 0 to {}", nameOf(rank),
                     cycles, lastCycle);
  }
  if (cycles > 0) {
    computing_.push(now() + cycles, rank);
    block(rank);
  }
}

void Machine::block(int rank) {
  if (!stopped_) {
    ranks_[rank].isBlocked = true;
    ++blockedCount_;
    actors_->block(rank);
  }
  if (stopped_) {
    throw Stop();
  }
}

void Machine::wake(int rank) {
  if (std::exchange(ranks_[rank].isBlocked, false)) {
    --blockedCount_;
    actors_->wake(rank);
  }
}

void Machine::wakeIfDone(int rank) {
  if (const Request& awaited = ranks_[rank].awaited;
      awaited.pending() && doneAt(awaited) != never) {
    wake(rank);
  }
}

/// SimGrid asks only when every actor has blocked or ended.
bool Machine::mustStop() const {
  return failure_ || post_.firstLoss() || (blockedCount_ > 0 && nextEvent() == never);
}

Cycle Machine::nextCycle() const {
  if (stopped_) {
    return never;
  }
  return mustStop() ? now() : nextEvent();
}

void Machine::advanceTo(Cycle cycle) {
  if (stopped_ || mustStop()) {
    stop();
    return;
  }
  try {
    fabric_->advanceTo(cycle);
  } catch (...) {
    failure_ = std::current_exception();  // A router's mistake; the actors must still unwind.
  }
  computing_.advanceTo(cycle);
  computing_.drain([this](int rank) { wake(rank); });
}

void Machine::stop() {
  if (!std::exchange(stopped_, true) && !failure_) {
    diagnose();
  }
  for (int rank = 0; rank < size(); ++rank) {
    wake(rank);
  }
}

void Machine::diagnose() {
  const Topology& topology = network().topology();
  if (const std::optional<PostOffice::Loss>& loss = post_.firstLoss()) {
    const auto [from, to, tag] = loss->envelope;
    const Outcome reason =
        Reachability(navigator_.faults()).reasonForLoss(nodes_[from], nodes_[to]);
    result_.status = RunStatus::Lost;
    result_.problem =
        fmt::format("a message from {} to {} was lost at switch {} ({})", nameOf(from), nameOf(to),
                    topology.descriptionOf(loss->at), outcomeName(reason));
  } else if (fabric_->unfinished() > 0) {
    result_.status = RunStatus::Deadlock;
    result_.problem = "the buffers beyond these switches wait on each other:";
    for (const ClassedChannel& step : fabric_->findDeadlock()) {
      result_.problem += " " + topology.descriptionOf(network().owner(step.channel));
    }
  } else {
    result_.status = RunStatus::Stuck;
    result_.problem = "no message is under way";
  }
  result_.problem = fmt::format("at cycle {} {}{}", now(), result_.problem, whoWaits());
}

std::string Machine::nameOf(int rank) const {
  return "node " + network().topology().descriptionOf(nodes_[rank]);
}

std::string Machine::whoWaits() const {
  constexpr int mostNamed = 6;
  // The one who misses a lost message comes first.
  const int first = post_.firstLoss() ? post_.firstLoss()->envelope.to : 0;
  std::string text;
  int waiting = 0;
  for (int offset = 0; offset < size(); ++offset) {
    const int rank = (first + offset) % size();
    if (const Request& request = ranks_[rank].awaited;
        request.pending() && ++waiting <= mostNamed) {
      const PostOffice::Message& message = post_[PostOffice::MessageId(request.message_)];
      const auto [from, to, tag] = message.envelope;
      text += fmt::format("; {} waits {} {} bytes {} {}{}", nameOf(rank),
                          request.sends_ ? "to send" : "for", message.bytes,
                          request.sends_ ? "to" : "from", nameOf(request.sends_ ? to : from),
                          tag > 0 ? fmt::format(" with tag {}", tag) : "");
    }
  }
  return waiting > mostNamed ? fmt::format("{}; {} more wait", text, waiting - mostNamed) : text;
}

}  // namespace fabricsim
