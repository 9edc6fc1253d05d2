#include <deque>
#include <map>
#include <optional>

#include <spdlog/spdlog.h>

#include "fabricsim/reports/tables/report.hpp"
#include "fabricsim/runner/workers/resources.hpp"
#include "fabricsim/scenarios/options/router_choice.hpp"
#include "fabricsim/scenarios/options/table_plan.hpp"
#include "fabricsim/scenarios/studies/built_in.hpp"
#include "fabricsim/scenarios/studies/charts/charts.hpp"
#include "fabricsim/scenarios/studies/simulation_study.hpp"
#include "fabricsim/scenarios/studies/sweep/stopping_rule.hpp"
#include "fabricsim/scenarios/studies/sweep/sweep_point.hpp"

namespace fabricsim {

template <typename Archive>
void serialize(Archive& archive, Tally& tally) {
  archive(tally.outcomes, tally.lengthSum, tally.stretchSum, tally.work.traversals,
          tally.work.resent);
}

namespace {

class Sweep final : public SimulationStudy {
 public:
  void declare(OptionSet& options) override {
    networks_.declare(options);
    networks_.declareLabels(options);
    routers_.declare(options);
    options.add("rates", "Shares of the switches or links to kill at random, as 0.1 or 10%", rates_,
                shares());
    options.alsoCall("fault-rate");
    options.add("fault-sets", "Random fault sets at each rate", faultSets_,
                integerIn<std::size_t>(1, maxFaultSets));
    options.add("pairs", "Random pairs of nodes in each fault set, with one packet each", pairs_,
                integerIn<std::uint64_t>(1, 1'000'000'000));
    stopping_.declare(options);
    faults_.declare(options);
    engine_.declare(options);
  }

  void prepare(const Catalog& catalog) override {
    stopping_.check(faultSets_);
    const std::vector<RoutedNetwork> networks =
        routers_.resolve(catalog, networks_.parseAll(catalog));
    for (const auto& [topology, routers] : networks) {
      checkHasPairs(*topology);
      engine_.check(*topology);
      trialBytes_ = std::max(trialBytes_, engine_.trialBytes(*topology));
      faults_.named.checkIds(*topology);
      ratesOfEach_ = faults_.ratesOn(*topology, rates_, defaultRates_).size();
    }
    const auto trials = static_cast<double>(networks.size() * ratesOfEach_ * faultSets_);
    checkFitsMemory(fmt::format("the list of {:.0f} trials", trials),
                    trials * (sizeof(Trial) + sizeof(std::size_t)) * 2,
                    "lower --fault-sets, and raise --pairs");
    for (const auto& [topology, routers] : networks) {
      tables_.add(topology, routers,
                  static_cast<double>(ratesOfEach_ * faultSets_) * static_cast<double>(pairs_));
      const Site& site = sites_.emplace_back(topology, faults_, routers);
      for (const RouterEntry* router : routers) {
        if (!traits_.contains(router)) {
          traits_[router] = router->navigator(site.testbed.namedFaults).traits();
        }
      }
    }
    for (const auto& [router, traits] : traits_) {
      if (traits.dependsOnLoad()) {
        spdlog::warn(
            "router '{}' looks at the queues, so its paths and losses depend on the load; these "
            "results are those of {}, and may differ with the other --engine",
            router->name, engine_.kind == EngineKind::Walk ? "an empty network" : "a light load");
      }
    }
  }

  void simulate(const StudyContext& context) override {
    engine_.fabric.warnOfIdleSettings();
    tables_.shareWith(context.trials);
    for (const Site& site : sites_) {
      for (const double rate :
           faults_.ratesOn(site.testbed.network.topology(), rates_, defaultRates_)) {
        points_.push_back({&site.testbed, site.routers, rate, 0, faultSets_,
                           std::vector<std::vector<Tally>>(site.routers.size())});
      }
    }
    while (runRound(context.trials)) {
    }
  }

  void report(Report& to) override {
    for (std::size_t first = 0; first < points_.size(); first += ratesOfEach_) {
      for (std::size_t router = 0; router < points_[first].routers.size(); ++router) {
        for (const Point& point : std::span(points_).subspan(first, ratesOfEach_)) {
          to.add(point.rows[router]);
        }
      }
    }
    for (const Point& point : points_) {
      stopping_.warnIfWide(point.testbed->network.topology().name(), point.rate, point.width);
    }
    to.addFootnote("Path lengths are in links, and _low and _high span a 95% interval.");
    spdlog::debug("{} switch traversals", work_.traversals);
    if (work_.resent > 0) {
      spdlog::warn(
          "{} packets were caught in a deadlock and sent again alone, which loses none; "
          "more --vcs would avoid it",
          work_.resent);
    }
  }

 private:
  struct Site {
    Site(TopologyPointer topology, const FaultOptions& faults, Routers own)
        : testbed(std::move(topology), faults), routers(std::move(own)) {}

    Testbed testbed;
    Routers routers;
  };

  /// One network and rate. A trial is one of its fault sets.
  struct Point {
    const Testbed* testbed;
    Routers routers;
    double rate;
    std::size_t setsStarted;
    std::size_t setsWanted;
    /// By router and then by fault set, until there are enough to make the rows.
    std::vector<std::vector<Tally>> tallies;
    std::vector<Row> rows;
    /// Of the widest interval of a success ratio.
    double width = 0;
  };
  struct Trial {
    std::uint32_t point;
    std::uint32_t faultSet;
  };

  /// Runs the fault sets that are wanted and not started. Tells whether there were any.
  bool runRound(TrialRunner& runner) {
    std::vector<Trial> trials;
    for (std::uint32_t point = 0; point < points_.size(); ++point) {
      for (std::size_t& set = points_[point].setsStarted; set < points_[point].setsWanted; ++set) {
        trials.push_back({point, static_cast<std::uint32_t>(set)});
      }
    }
    Batch batch{trials.size(), trialBytes_ + tables_.bytesInEachWorker(), [&](std::size_t index) {
                  return fmt::format("{}/{}", trials[index].point, trials[index].faultSet);
                }};
    if (stopping_.applies()) {
      batch.chainsOf = [&](std::size_t index) {
        return std::vector<std::size_t>{trials[index].point};
      };
    }
    std::optional<SweepTrials> engine;
    const auto runTrial = [&](std::size_t index) {
      const Point& point = points_[trials[index].point];
      if (!engine || &engine->testbed() != point.testbed) {
        engine.emplace(*point.testbed, engine_, point.routers, pairs_, faults_.seed);
      }
      return engine->run(point.rate, trials[index].faultSet);
    };
    const auto collect = [&](std::size_t index, const std::vector<Tally>& tallies) {
      add(points_[trials[index].point], tallies);
    };
    runner.run(batch, runTrial, collect);
    return !trials.empty();
  }

  void add(Point& point, const std::vector<Tally>& tallies) {
    for (std::size_t router = 0; router < point.routers.size(); ++router) {
      point.tallies[router].push_back(tallies[router]);
      work_ += tallies[router].work;
    }
    const std::size_t setsDone = point.tallies.front().size();
    if (setsDone < point.setsWanted) {
      return;
    }
    point.rows.clear();
    point.width = 0;
    for (std::size_t router = 0; router < point.routers.size(); ++router) {
      SweepEstimate estimate = sweepEstimate({*point.testbed, *point.routers[router], faults_.kind,
                                              point.rate, traits_.at(point.routers[router]).draws},
                                             point.tallies[router]);
      point.rows.push_back(std::move(estimate.row));
      point.width = std::max(point.width, estimate.successWidth);
    }
    point.setsWanted = stopping_.setsWanted(setsDone, point.width);
    if (point.setsWanted == setsDone) {
      point.tallies.clear();
    }
  }

  NetworkOptions networks_;
  RouterChoice routers_{{"shortest", "one-port", "all-port", "go-back", "optimal"}};
  const std::vector<double> defaultRates_ = parseShares("0:1:0.1");
  std::vector<double> rates_ = defaultRates_;
  std::size_t faultSets_ = 100;
  std::uint64_t pairs_ = 1000;
  StoppingRule stopping_;
  FaultOptions faults_;
  EngineOptions engine_;

  std::map<const RouterEntry*, RouterTraits> traits_;
  std::deque<Site> sites_;
  TablePlan tables_;
  double trialBytes_ = 0;
  std::size_t ratesOfEach_ = 0;
  std::vector<Point> points_;
  EngineWork work_;
};

}  // namespace

StudyEntry sweepStudy() {
  return {.name = "sweep",
          .help = "Measure success ratio and path length against the fault rate",
          .example = "mikant:4,5 --routers all-port,go-back --rates 0:50%:10% --out results",
          .make = std::make_unique<Sweep>,
          .charts = sweepCharts()};
}

}  // namespace fabricsim
