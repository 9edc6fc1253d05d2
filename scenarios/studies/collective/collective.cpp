#include <cmath>
#include <deque>

#include <spdlog/spdlog.h>

#include "fabricsim/faults/survivors.hpp"
#include "fabricsim/reports/tables/report.hpp"
#include "fabricsim/runner/workers/resources.hpp"
#include "fabricsim/scenarios/options/collective_options.hpp"
#include "fabricsim/scenarios/options/router_choice.hpp"
#include "fabricsim/scenarios/options/table_plan.hpp"
#include "fabricsim/scenarios/studies/built_in.hpp"
#include "fabricsim/scenarios/studies/collective/collective_chart.hpp"
#include "fabricsim/scenarios/studies/simulation_study.hpp"
#include "fabricsim/sim/programs/collectives/lower_bounds.hpp"
#include "fabricsim/topologies/structure/bisection.hpp"
#include "fabricsim/topologies/structure/closed_forms.hpp"

namespace fabricsim {
namespace {

/// Dead links only narrow a cut, so a healthy network's width holds while all its nodes live.
std::optional<std::uint64_t> bisectionOf(const FaultSet& faults) {
  const std::optional<std::uint32_t> known = knownBisectionWidth(faults.network().topology());
  if (known && liveNodes(faults).size() == faults.network().nodeCount()) {
    return known;
  }
  return searchBisection(SwitchGraph(survivingPlan(faults))).atMost;
}

class CollectiveStudy final : public SimulationStudy {
 public:
  void declare(OptionSet& options) override {
    networks_.declare(options);
    collectives_.declare(options);
    networks_.declareLabels(options);
    routers_.declare(options);
    faultOptions_.declare(options);
    machine_.declare(options);
  }

  void prepare(const Catalog& catalog) override {
    collectives_.takeNamesFrom(networks_.specs);
    const std::vector<RoutedNetwork> networks =
        routers_.resolve(catalog, networks_.parseAll(catalog));
    for (const RoutedNetwork& network : networks) {
      const TopologyPointer& topology = network.topology;
      machine_.fabric.check(*topology);
      faultOptions_.named.checkIds(*topology);
      checkFitsMemory("a program on each node of " + topology->name(),
                      machineBytes(*topology, machine_.fabric), "choose a smaller network");
      Site& site = sites_.emplace_back(topology, faultOptions_);
      machine_.fabric.warnOfSmallBuffers(site.faults.network());
      noteBetterRouter(network, site.faults.any());
      tables_.add(topology, network.routers,
                  topology->size().nodes * std::log2(topology->size().nodes));
      for (const CollectiveTask& task : collectives_.tasksOn(site.faults)) {
        const double bytes =
            machineBytes(*topology, machine_.fabric) + task.memoryBytes(topology->size().nodes);
        checkFitsMemory(fmt::format("{} of {} bytes on {}", collectiveNames().show(task.collective),
                                    task.bytes, topology->name()),
                        bytes, "lower --bytes");
        trialBytes_ = std::max(trialBytes_, bytes);
        for (const RouterEntry* router : network.routers) {
          trials_.push_back({&site, router, task});
        }
      }
    }
  }

  void simulate(const StudyContext& context) override {
    machine_.fabric.warnOfIdleSettings();
    tables_.shareWith(context.trials);
    for (Site& site : sites_) {
      site.bisection = bisectionOf(site.faults);
    }

    context.trials.run(
        {trials_.size(), trialBytes_ + tables_.bytesInEachWorker()},
        [&](std::size_t index) { return runTrial(trials_[index]); },
        [&](std::size_t index, const Totals& totals) {
          rows_.push_back(rowOf(trials_[index], totals));
        });
  }

  void report(Report& to) override {
    for (const Row& row : rows_) {
      to.add(row);
    }
    for (const std::string& problem : problems_) {
      spdlog::warn("{}", problem);
    }
  }

 private:
  struct Site {
    Site(const TopologyPointer& topology, const SingleFaultSetOptions& options)
        : network(topology), faults(options.applyTo(network)) {}

    Network network;
    FaultSet faults;
    std::optional<std::uint64_t> bisection;
  };
  struct Trial {
    const Site* site;
    const RouterEntry* router;
    CollectiveTask task;
  };
  struct Totals {
    template <typename Archive>
    void serialize(Archive& archive) {
      archive(status, cycles, messages, traversals, correct, bounds.distance, bounds.injection,
              bounds.bisection, problem);
    }

    RunStatus status;
    Cycle cycles;
    std::uint64_t messages;
    std::uint64_t traversals;
    bool correct;
    CollectiveBounds bounds;
    std::string problem;
  };

  Totals runTrial(const Trial& trial) const {
    Navigator navigator =
        trial.router->navigator(trial.site->faults, routerStream(faultOptions_.seed));
    const auto [run, correct] = runCollective(navigator, machine_, trial.task);
    return {run.status,   run.cycles,
            run.messages, run.traversals,
            correct,      boundsOf(trial.task, trial.site->faults, machine_, trial.site->bisection),
            run.problem};
  }

  Row rowOf(const Trial& trial, const Totals& totals) {
    const std::string topology = trial.site->network.topology().name();
    const std::string name = collectiveNames().show(trial.task.collective);
    const bool done = totals.status == RunStatus::Done;
    if (!done) {
      problems_.push_back(
          fmt::format("{} on {} with {}: {}", name, topology, trial.router->name, totals.problem));
    }
    constexpr auto detail = Field::Rank::Detail;
    return {{columns::topology, topology},
            {collective_columns::collective, name},
            {collective_columns::algorithm,
             trial.task.algorithm() ? algorithmNames().show(*trial.task.algorithm()) : "direct"},
            {"by_dimension", trial.task.method.byDimension},
            {columns::router, trial.router->name},
            {columns::nodes, liveNodes(trial.site->faults).size(), detail},
            {collective_columns::bytes, trial.task.bytes},
            {collective_columns::cycles, done ? Cell(totals.cycles) : Cell()},
            {collective_columns::lowerBound, totals.bounds.greatest()},
            {"distance_bound", totals.bounds.distance, detail},
            {"injection_bound", totals.bounds.injection, detail},
            {"bisection_bound",
             totals.bounds.bisection > 0 ? Cell(totals.bounds.bisection) : Cell(), detail},
            {"messages", totals.messages},
            {"traversals", totals.traversals, detail},
            {"correct", totals.correct},
            {"status", statusName(totals.status)},
            {"problem", done ? Cell() : Cell(totals.problem), detail}};
  }

  NetworkOptions networks_;
  CollectiveOptions collectives_;
  RouterChoice routers_{{std::string(defaultProgramRouter)}};
  SingleFaultSetOptions faultOptions_;
  MachineConfig machine_;

  std::deque<Site> sites_;
  std::vector<Trial> trials_;
  double trialBytes_ = 0;
  std::vector<Row> rows_;
  std::vector<std::string> problems_;
  TablePlan tables_;
};

}  // namespace

StudyEntry collectiveStudy() {
  return {
      .name = "collective",
      .help = "Time broadcast, reduce, allreduce, all-gather, all-to-all, barrier or a transfer",
      .example = "allreduce torus:8x8x4 mikant:4,3 --bytes 16:4096:x4 --out results",
      .make = std::make_unique<CollectiveStudy>,
      .charts = collectiveCharts()};
}

}  // namespace fabricsim
