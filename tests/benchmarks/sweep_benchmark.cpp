#include <ctime>

#include <benchmark/benchmark.h>
#include <simgrid/s4u.hpp>

#include "fabricsim/base/random.hpp"
#include "fabricsim/runner/workers/worker_pool.hpp"
#include "tests/benchmarks/run_once.hpp"
#include "tests/support/networks.hpp"
#include "tests/support/program.hpp"
#include "tests/support/simgrid_cluster.hpp"

// The packet engine on MiKANT(4,5), beside the walk and beside a plain SimGrid program.

namespace fabricsim {
namespace {

namespace s4u = simgrid::s4u;

/// The baseline: an actor on each switch, and a Mailbox for each hop. It has no buffers, credits
/// or faults, and each switch has one link.
double mailboxTraversalsPerSecond() {
  const Network network = networkOf("mikant:4,5");
  const FaultSet healthy(network);
  Navigator shortest = navigatorOf("shortest", healthy);
  const s4u::Engine engine("mailboxes");
  loadCluster(engine, network.switchCount());
  std::vector<s4u::Mailbox*> mailboxes;
  for (const SwitchId id : network.switches()) {
    mailboxes.push_back(s4u::Mailbox::by_name(std::to_string(id.value)));
  }

  double traversals = 0;
  for (const SwitchId id : network.switches()) {
    const auto forward = [&, id] {
      for (;;) {
        auto* rest = mailboxes[id.value]->get<Path>();
        ++traversals;
        rest->pop_back();
        if (!rest->empty()) {
          mailboxes[rest->back()]->put_init(rest, 4)->detach();
        }
      }
    };
    s4u::Actor::init("switch", clusterHost(id.value))->start(forward)->daemonize();
  }
  std::vector<Path> paths(10'000);
  s4u::Actor::init("sender", clusterHost(0))->start([&] {
    RandomStream random(1);
    for (Path& path : paths) {
      const NodeId source(random.below(network.nodeCount()));
      const NodeId destination(random.belowExcept(network.nodeCount(), source.value));
      path = walkPath(shortest, source, destination).value();
      std::reverse(path.begin(), path.end());
      mailboxes[path.back()]->put(&path, 4);
    }
    s4u::this_actor::sleep_for(1e6);
  });
  const std::clock_t start = std::clock();
  engine.run();
  return traversals * CLOCKS_PER_SEC / static_cast<double>(std::clock() - start);
}

double measureBaseline() {
  double rate = 0;
  runInWorkers(
      1, 1, [](std::size_t /*trial*/) { return std::to_string(mailboxTraversalsPerSecond()); },
      [&](std::size_t /*trial*/, const std::string& result) { rate = std::stod(result); });
  return rate;
}

/// Times the whole process, with set-up, fault sets and statistics.
void sweep(benchmark::State& state, const std::string& options) {
  const std::string command = "sweep mikant:4,5 --jobs 1 --log-level debug " + options;
  for ([[maybe_unused]] const auto round : state) {
    const ProgramRun packet = runFabricsim(command);
    const ProgramRun walk = runFabricsim(command + " --engine walk");
    const std::size_t end = packet.err.find(" switch traversals");
    if (end == std::string::npos) {
      state.SkipWithError(packet.err.c_str());
      return;
    }
    const double rate =
        std::stod(packet.err.substr(packet.err.rfind(' ', end - 1))) / packet.cpuSeconds;
    state.SetIterationTime(packet.cpuSeconds);
    state.counters["traversals_per_cpu_s"] = rate;
    state.counters["cpu_over_walk"] = packet.cpuSeconds / walk.cpuSeconds;
    state.counters["speed_over_mailboxes"] = rate / measureBaseline();
    const bool onTarget = rate >= 3e6 && packet.cpuSeconds <= 10 * walk.cpuSeconds;
    state.SetLabel(onTarget ? "on target" : "MISSES 3 million a second, or 10 times the walk");
    state.counters["peak_mb"] = packet.peakMegabytes;
  }
}

BENCHMARK_CAPTURE(sweep, healthy, "--routers shortest --rates 0 --pairs 20000")->Apply(runOnce);
BENCHMARK_CAPTURE(sweep, fourRouters, "--routers shortest,one-port,all-port,go-back")
    ->Apply(runOnce);
BENCHMARK_CAPTURE(sweep, withOptimal, "")->Apply(runOnce);

}  // namespace
}  // namespace fabricsim
