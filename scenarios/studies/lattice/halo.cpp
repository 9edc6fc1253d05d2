#include <deque>

#include <spdlog/spdlog.h>

#include "fabricsim/reports/tables/report.hpp"
#include "fabricsim/runner/workers/resources.hpp"
#include "fabricsim/scenarios/options/lattice_options.hpp"
#include "fabricsim/scenarios/options/program_options.hpp"
#include "fabricsim/scenarios/options/router_choice.hpp"
#include "fabricsim/scenarios/options/table_plan.hpp"
#include "fabricsim/scenarios/options/unit_settings.hpp"
#include "fabricsim/scenarios/studies/built_in.hpp"
#include "fabricsim/scenarios/studies/lattice/halo_charts.hpp"
#include "fabricsim/scenarios/studies/lattice/halo_trial.hpp"
#include "fabricsim/scenarios/studies/simulation_study.hpp"

namespace fabricsim {

template <typename Archive>
void serialize(Archive& archive, HaloTrial& trial) {
  HaloTrial::Totals& totals = trial.totals;
  archive(totals.isCutOff, totals.status, totals.correct, totals.cycles, totals.exchangeCycles,
          totals.computeCycles, totals.messages, totals.hops.routes, totals.hops.sum,
          totals.hops.most, totals.busiestChannel, totals.busiestUtilisation, trial.problem);
}

namespace {

class Halo final : public SimulationStudy {
 public:
  void declare(OptionSet& options) override {
    networks_.declare(options);
    lattice_.declare(options);
    options.add("site-bytes", "Data of each site, in bytes; a Wilson half spinor has 48",
                siteBytes_, byteCounts(1, 1 << 20));
    options.add("iterations", "Rounds of exchange, computing and a global sum", task_.iterations,
                integerIn(1, 1'000'000));
    options.add("site-cycles", "Time to compute one site, in cycles", task_.siteCycles,
                measuring(Measure::RealCycles, realIn(0, 1e6)));
    options.addSwitch("overlap", "Compute the inner sites while the faces travel", task_.overlaps);
    networks_.declareLabels(options);
    routers_.declare(options);
    options.add("fault-rate", "Shares of the switches or links to kill at random, as 0.1 or 10%",
                faultRates_, shares());
    options.add("fault-sets", "Runs to average at each rate above 0", faultSets_,
                integerIn<std::size_t>(1, 10'000));
    faultOptions_.declare(options);
    machine_.declare(options);
  }

  void prepare(const Catalog& catalog) override {
    const std::vector<RoutedNetwork> networks =
        routers_.resolve(catalog, networks_.parseAll(catalog));
    units_ = realUnitsOf(catalog);
    const std::vector<LatticeRequest> wishes = lattice_.wishes();
    for (const RoutedNetwork& network : networks) {
      const TopologyPointer& topology = network.topology;
      machine_.fabric.check(*topology);
      faultOptions_.named.checkIds(*topology);
      const Testbed& testbed = testbeds_.emplace_back(topology, faultOptions_);
      machine_.fabric.warnOfSmallBuffers(testbed.network);
      noteBetterRouter(network, std::ranges::max(faultRates_) > 0 || testbed.namedFaults.any());
      tables_.add(topology, network.routers, 2.0 * mostLatticeAxes * topology->size().nodes);
      for (const LatticeRequest& wish : wishes) {
        const Placement& placement = placements_.emplace_back(
            withErrorPlace(topology->name(), [&] { return place(testbed, wish); }));
        for (const RouterEntry* router : network.routers) {
          addPoints({&testbed, &placement, router, wish});
        }
      }
    }
  }

  void simulate(const StudyContext& context) override {
    machine_.fabric.warnOfIdleSettings();
    tables_.shareWith(context.trials);
    context.trials.run(
        {runs_.size(), trialBytes_ + tables_.bytesInEachWorker()},
        [&](std::size_t index) {
          return runTrial(points_[runs_[index].point], runs_[index].faultSet);
        },
        [&](std::size_t index, HaloTrial trial) {
          points_[runs_[index].point].trials.push_back(std::move(trial));
        });
  }

  void report(Report& to) override {
    for (const Point& point : points_) {
      to.add(rowOf(point));
      if (const auto failed = std::ranges::find(point.trials, false, &HaloTrial::done);
          failed != point.trials.end()) {
        spdlog::warn("{} with {} at fault rate {:g}: {}", point.testbed->network.topology().name(),
                     point.router->name, point.faultRate, failed->problem);
      }
    }
  }

 private:
  struct Point {
    const Testbed* testbed;
    const Placement* placement;
    const RouterEntry* router;
    LatticeRequest wish;
    double faultRate = 0;
    std::int64_t siteBytes = 0;
    std::vector<HaloTrial> trials;
  };
  struct Run {
    std::size_t point;
    std::size_t faultSet;
  };

  Placement place(const Testbed& testbed, const LatticeRequest& wish) {
    const Topology& topology = testbed.network.topology();
    const MachineShape machine = MachineShape::of(topology);
    const LatticePlan plan = plansFor(machine, wish).front();
    noteSmallerFolded(machine, wish);
    const auto sites = static_cast<double>(plan.layout.volume + plan.layout.surface());
    const double bytes =
        machineBytes(topology, machine_.fabric) +
        sites * (sizeof(std::int64_t) +
                 static_cast<double>(machine.nodes * std::ranges::max(siteBytes_)));
    checkFitsMemory("the lattice " + shapeText(wish.lattice), bytes,
                    "choose a smaller one, or lower --site-bytes");
    trialBytes_ = std::max(trialBytes_, bytes);

    Placement placement(plan, machine);
    if (const std::string cutOff = cutOffNeighbours(placement, testbed.namedFaults);
        !cutOff.empty()) {
      throw InputError("{}; the faults must leave all nodes connected", cutOff);
    }
    return placement;
  }

  void addPoints(Point point) {
    for (const double rate :
         faultOptions_.ratesOn(point.testbed->network.topology(), faultRates_)) {
      for (const std::int64_t bytes : siteBytes_) {
        point.faultRate = rate;
        point.siteBytes = bytes;
        for (std::size_t set = 0;
             set < (point.testbed->randomFaults.variesAt(rate) ? faultSets_ : 1); ++set) {
          runs_.push_back({points_.size(), set});
        }
        points_.push_back(point);
      }
    }
  }

  HaloTrial runTrial(const Point& point, std::size_t faultSet) const {
    HaloTask task = task_;
    task.wish = point.wish;
    task.siteBytes = point.siteBytes;
    return runHaloTrial(
        point.testbed->randomFaults.draw(point.faultRate, faultOptions_.seed, faultSet),
        *point.router, machine_, task, *point.placement,
        routerStream(faultOptions_.seed, faultSet));
  }

  Row rowOf(const Point& point) const {
    constexpr auto detail = Field::Rank::Detail;
    const auto ifSeveral = [](std::size_t count) { return count > 1 ? Field::Rank::Main : detail; };
    Row row{{columns::topology, point.testbed->network.topology().name()},
            {columns::router, point.router->name, ifSeveral(routers_.namesGiven())},
            {halo_columns::orderingAsked, orderingText(point.wish.ordering),
             ifSeveral(lattice_.orderings.size())},
            {halo_columns::siteBytes, point.siteBytes, ifSeveral(siteBytes_.size())},
            {"iterations", task_.iterations, detail},
            {columns::faultKind, faultKinds().show(faultOptions_.kind), detail},
            {columns::faultRate, point.faultRate, ifSeveral(faultRates_.size())},
            {"fault_sets", point.trials.size(), detail}};
    const auto cycleSeconds = units_ ? std::optional(units_->cycleSeconds()) : std::nullopt;
    const Row measured =
        haloFields(point.trials, point.testbed->network, cycleSeconds, ifSeveral(faultSets_));
    for (const Row& more : {planFields(point.placement->plan()), measured}) {
      row.insert(row.end(), more.begin(), more.end());
    }
    return row;
  }

  NetworkOptions networks_;
  LatticeOptions lattice_;
  HaloTask task_;
  std::vector<std::int64_t> siteBytes_{task_.siteBytes};
  std::optional<Units> units_;
  RouterChoice routers_{{std::string(defaultProgramRouter)}};
  std::vector<double> faultRates_{0};
  std::size_t faultSets_ = 1;
  /// A lattice needs every node, and most switches have one.
  FaultOptions faultOptions_{.kind = FaultKind::Links};
  MachineConfig machine_;

  std::deque<Testbed> testbeds_;
  std::deque<Placement> placements_;
  std::vector<Point> points_;
  std::vector<Run> runs_;
  double trialBytes_ = 0;
  TablePlan tables_;
};

}  // namespace

StudyEntry haloStudy() {
  return {.name = "halo",
          .help = "Time a lattice's exchange of faces between neighbouring nodes",
          .example = "torus:4x4x4 mikant:2,5 --lattice 16x16x16x32 --site-cycles 2 --overlap",
          .make = std::make_unique<Halo>,
          .charts = haloCharts()};
}

}  // namespace fabricsim
