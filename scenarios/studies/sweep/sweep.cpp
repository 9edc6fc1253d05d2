#include <deque>
#include <optional>

#include <spdlog/spdlog.h>

#include "fabricsim/scenarios/report/report.hpp"
#include "fabricsim/scenarios/studies/built_in.hpp"
#include "fabricsim/scenarios/studies/sweep/sweep_point.hpp"
#include "fabricsim/scenarios/workers/progress_bar.hpp"
#include "fabricsim/scenarios/workers/worker_pool.hpp"

namespace fabricsim {
namespace {

class Sweep final : public Study {
 public:
  void declare(OptionSet& options) override {
    networks_.declare(options);
    declareRouters(options, routerNames_);
    options.add("rates", "Shares of the switches or links to kill at random, as 0.1 or 10%", rates_,
                shares());
    options.add("fault-sets", "Random fault sets at each rate", faultSets_,
                integerIn<std::size_t>(1, 1'000'000));
    options.add("pairs", "Random pairs of nodes in each fault set, with one packet each", pairs_,
                integerIn<std::uint64_t>(1, 1'000'000'000));
    faults_.declare(options);
    engine_.declare(options);
  }

  void prepare(const Catalog& catalog) override {
    const std::vector<TopologyPointer> topologies = networks_.parseAll(catalog);
    routers_ = findRouters(catalog, routerNames_, topologies);
    for (const TopologyPointer& topology : topologies) {
      checkHasPairs(*topology);
      engine_.fabric.check(*topology);
      faults_.named.checkIds(*topology);
    }
    for (const TopologyPointer& topology : topologies) {
      testbeds_.emplace_back(topology, faults_);
    }
  }

  void run(const StudyContext& context) override {
    for (const Row& row : simulate(context)) {
      context.report.add(row);
    }
    context.report.addFootnote("Path lengths are in links. --format csv has more columns.");
    spdlog::debug("{} switch traversals", work_.traversals);
    if (work_.resent > 0) {
      spdlog::warn(
          "{} packets were caught in a deadlock and sent again alone, which changes no result; "
          "more --vcs would avoid it",
          work_.resent);
    }
  }

 private:
  /// Trials run by network, then rate, then fault set.
  struct TrialPlace {
    std::size_t network;
    std::size_t rate;
    std::size_t faultSet;
  };

  TrialPlace placeOf(std::size_t trial) const {
    return {trial / faultSets_ / rates_.size(), trial / faultSets_ % rates_.size(),
            trial % faultSets_};
  }

  /// The rows by network, then router, then rate.
  std::vector<Row> simulate(const StudyContext& context) {
    std::optional<SweepTrials> trials;
    const auto runTrial = [&](std::size_t trial, ByteWriter& result) {
      const TrialPlace place = placeOf(trial);
      if (!trials || &trials->testbed() != &testbeds_[place.network]) {
        trials.emplace(testbeds_[place.network], engine_, routers_, pairs_, faults_.seed);
      }
      result.put(trials->run(rates_[place.rate], place.faultSet));
    };

    const std::size_t trialCount = testbeds_.size() * rates_.size() * faultSets_;
    ProgressBar progress(context.name, trialCount);
    std::vector<Row> rows(testbeds_.size() * routers_.size() * rates_.size());
    std::vector talliesByRouter(routers_.size(), std::vector<Tally>(faultSets_));
    const auto collect = [&](std::size_t trial, ByteReader& result) {
      const TrialPlace place = placeOf(trial);
      std::vector<Tally> tallies;
      result.get(tallies);
      for (std::size_t router = 0; router < routers_.size(); ++router) {
        talliesByRouter[router][place.faultSet] = tallies[router];
        work_ += tallies[router].work;
        if (place.faultSet + 1 == faultSets_) {
          rows[(place.network * routers_.size() + router) * rates_.size() + place.rate] = sweepRow(
              {testbeds_[place.network], *routers_[router], faults_.kind, rates_[place.rate]},
              talliesByRouter[router]);
        }
      }
      progress.advance();
    };
    runTrials(trialCount, context.jobs, runTrial, collect);
    return rows;
  }

  NetworkOptions networks_;
  std::vector<std::string> routerNames_{"shortest", "one-port", "all-port", "go-back", "optimal"};
  std::vector<double> rates_ = parseShares("0:1:0.1");
  std::size_t faultSets_ = 100;
  std::uint64_t pairs_ = 1000;
  FaultOptions faults_;
  EngineOptions engine_;

  std::vector<const RouterEntry*> routers_;
  std::deque<Testbed> testbeds_;
  EngineWork work_;
};

}  // namespace

StudyEntry sweepStudy() {
  return {"sweep", "Measure success ratio and path length against the fault rate",
          "mikant:4,5 --routers all-port,go-back --rates 0:50%:10% --out results",
          std::make_unique<Sweep>};
}

}  // namespace fabricsim
