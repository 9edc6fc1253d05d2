#include "fabricsim/sim/simgrid/actors.hpp"

#include <vector>

#include <simgrid/s4u/Actor.hpp>
#include <simgrid/s4u/Engine.hpp>
#include <simgrid/s4u/Host.hpp>
#include <simgrid/s4u/Semaphore.hpp>

#include "fabricsim/sim/simgrid/clock.hpp"

namespace fabricsim {
namespace {

/// A guarded stack takes two of the 65,530 memory mappings that Linux allows by default.
constexpr int maxGuardedStacks = 24'000;
constexpr unsigned guardedStackKib = 256;
/// SimGrid zeroes these, so all of each is resident.
constexpr unsigned plainStackKib = 24;

}  // namespace

struct Actors::Gates : std::vector<simgrid::s4u::SemaphorePtr> {};

Actors::Actors(int count, const std::function<void(int)>& body)
    : gates_(std::make_unique<Gates>()) {
  startSimGrid();
  const bool guarded = count <= maxGuardedStacks;
  simgrid::s4u::Engine::set_config("contexts/guard-size", guarded ? 1 : 0);
  simgrid::s4u::Host* host = simgrid::s4u::Engine::get_instance()->get_all_hosts().front();
  for (int index = 0; index < count; ++index) {
    gates_->push_back(simgrid::s4u::Semaphore::create(0));
    const simgrid::s4u::ActorPtr actor = simgrid::s4u::Actor::init("node", host);
    actor->set_stacksize(guarded ? guardedStackKib : plainStackKib);
    actor->start([body, index] { body(index); });
  }
}

Actors::~Actors() = default;

void Actors::block(int index) { (*gates_)[index]->acquire(); }

void Actors::wake(int index) { (*gates_)[index]->release(); }

}  // namespace fabricsim
