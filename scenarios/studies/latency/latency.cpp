#include <algorithm>
#include <deque>

#include <spdlog/spdlog.h>

#include "fabricsim/reports/tables/report.hpp"
#include "fabricsim/scenarios/options/table_plan.hpp"
#include "fabricsim/scenarios/studies/built_in.hpp"
#include "fabricsim/scenarios/studies/cycle_fields.hpp"
#include "fabricsim/scenarios/studies/latency/latency_charts.hpp"
#include "fabricsim/scenarios/studies/latency/logs/load_logs.hpp"
#include "fabricsim/scenarios/studies/latency/logs/timeline_chart.hpp"
#include "fabricsim/scenarios/studies/latency/precision_rule.hpp"
#include "fabricsim/scenarios/studies/latency/saturation_search.hpp"
#include "fabricsim/scenarios/studies/simulation_study.hpp"

namespace fabricsim {
namespace {

class Latency final : public SimulationStudy {
 public:
  void declare(OptionSet& options) override {
    networks_.declare(options);
    declareRouters(options, routerNames_);
    options.add("loads", "Offered loads, in flits per node per cycle", loads_, shares());
    options.addSwitch("saturation", "Search for the highest stable load instead", searches_);
    options.add("fault-rate", "Shares of the switches or links to kill at random, as 0.1 or 10%",
                faultRates_, shares());
    settings_.declare(options);
    precision_.declare(options);
  }

  bool writesFiles() const override {
    return settings_.countsChannels || settings_.logsPackets || settings_.asksForSeries ||
           settings_.seriesStep;
  }

  void prepare(const Catalog& catalog) override {
    const std::vector<TopologyPointer> topologies = networks_.parseAll(catalog);
    const std::vector<const RouterEntry*> routers = findRouters(catalog, routerNames_, topologies);
    if (searches_ && (settings_.tracePath || writesFiles() || settings_.failures.any())) {
      throw InputError(
          "saturation chooses its own steady loads, so it goes with no trace, no logs and no "
          "failures during the run; run those apart");
    }
    if (precision_.applies() &&
        (searches_ || settings_.tracePath || writesFiles() || settings_.failures.any())) {
      throw InputError(
          "precision repeats a steady run at greater lengths, so it goes with no saturation "
          "search, no trace, no logs and no failures during the run; run those apart");
    }
    precision_.check(settings_);
    settings_.keepsSeries = settings_.asksForSeries || settings_.seriesStep;
    settings_.resolve(catalog, topologies,
                      searches_ ? std::nullopt : std::optional(std::ranges::max(loads_)));
    for (const TopologyPointer& topology : topologies) {
      settings_.tables.add(
          topology, routers,
          settings_.packetsInRun(*topology, searches_ ? 1 : std::ranges::max(loads_)));
      const Testbed& testbed = testbeds_.emplace_back(topology, settings_.faults);
      const std::vector<FaultEvent>& events =
          plannedEvents_.emplace_back(settings_.failures.resolve(
              testbed.namedFaults, settings_.faults.kind, settings_.planFor(*topology)));
      for (const RouterEntry* router : routers) {
        for (const double rate : faultRates_) {
          cases_.push_back({cases_.size(), &testbed, router, rate, &events});
        }
      }
    }
  }

  void simulate(const StudyContext& context) override {
    warnOfSettings();
    warnOfLargeLog();
    settings_.tables.shareWith(context.trials);
    for (const LoadCase& of : cases_) {
      warnIfDeadAlready(of);
    }
    settings_.keepsSeries =
        settings_.keepsSeries || (context.figures != nullptr && settings_.failures.any());
    if (searches_) {
      const LoadTrials trials(settings_, context.trials, LoadTrials::Sharing::ByCaller);
      trials.computeBounds(cases_, 1);
      saturations_ = searchSaturation(cases_, trials, settings_);
      return;
    }
    const LoadTrials trials(
        settings_, context.trials,
        precision_.applies() ? LoadTrials::Sharing::ByCaller : LoadTrials::Sharing::ByTrial);
    trials.computeBounds(cases_, points().size() / cases_.size());
    if (writesFiles() || settings_.keepsSeries) {
      logs_.emplace(settings_, *context.figures);
    }
    summaries_ = summarise(points(), trials, settings_, [&](auto&&... trial) {
      if (logs_) {
        logs_->add(trial...);
      }
    });
    precision_.lengthen(summaries_, trials, settings_);
  }

  void report(Report& to) override {
    to.addFootnote("Loads are in flits per node per cycle, and times in cycles.");
    for (const Saturation& found : saturations_) {
      reportPoint(*found.summary, found.row(), to);
      if (const std::string cause = found.whyUndefined(); !cause.empty()) {
        spdlog::warn("{}: a saturation load is left out: {}", found.summary->title(), cause);
      }
      if (found.beyond && found.stable > 0) {
        nameDeadlock(*found.beyond, to);
      }
    }
    for (const LoadSummary& summary : summaries_) {
      reportPoint(summary, summary.row(), to);
      warnIfNotConverged(summary);
    }
    if (logs_) {
      logs_->finish();
    }
  }

 private:
  std::vector<LoadPoint> points() const {
    std::vector<LoadPoint> all;
    for (const LoadCase& of : cases_) {
      for (const double load : settings_.replaysTrace() ? std::vector{0.0} : loads_) {
        all.push_back({&of, load});
      }
    }
    return all;
  }

  void warnOfSettings() const {
    const Latency defaults;
    const LoadSettings& usual = defaults.settings_;
    const auto warnIfIdle = [](bool changed, bool used, std::string_view options,
                               std::string_view when) {
      if (changed && !used) {
        spdlog::warn("{} no effect {}", options, when);
      }
    };
    warnIfIdle(settings_.traffic != usual.traffic, settings_.trafficName == "hotspot",
               "--hotspots and --hotspot-share have", "without --traffic hotspot");
    warnIfIdle(settings_.injection.burstCycles != usual.injection.burstCycles ||
                   settings_.injection.burstShare != usual.injection.burstShare,
               settings_.injection.kind == InjectionKind::Bursty,
               "--burst-cycles and --burst-share have", "without --injection bursty");
    warnIfIdle(loads_ != defaults.loads_, !searches_ && !settings_.replaysTrace(), "--loads has",
               "with --saturation or --trace");
    warnIfIdle(settings_.warmup != usual.warmup || settings_.cycles != usual.cycles,
               !settings_.replaysTrace(), "--warmup and --cycles have", "with --trace");
    warnIfIdle(settings_.failures.noticeDelay != usual.failures.noticeDelay,
               settings_.failures.any(), "--notice-delay has",
               "without --fail, --schedule or --mttf");

    auto events = plannedEvents_.begin();
    for (const Testbed& testbed : testbeds_) {
      const Topology& topology = testbed.network.topology();
      const LoadPlan plan = settings_.planFor(topology);
      if (!plan.replaysTrace && plan.warmup < plan.crossingTime) {
        spdlog::warn("{} takes {} cycles to fill, so a warmup of {} lowers the accepted load",
                     topology.name(), plan.crossingTime, plan.warmup);
      }
      if (const std::vector<FaultEvent>& planned = *events++;
          !planned.empty() &&
          planned.back().cycle >=
              plan.measurementEnd() + (plan.replaysTrace ? plan.crossingTime : 0)) {
        spdlog::warn("the measurement ends at cycle {}, before the failure or repair at cycle {}",
                     plan.measurementEnd(), planned.back().cycle);
      }
      if (settings_.countsChannels && !isDrawable(topology)) {
        spdlog::warn("{} is too large to draw, so it gets no heat map", topology.name());
      }
    }
  }

  void warnIfDeadAlready(const LoadCase& of) const {
    if (of.plannedEvents->empty() || of.faultRate == 0 || of.router != cases_.front().router) {
      return;
    }
    std::size_t sets = 0;
    for (std::size_t set = 0; set < settings_.faultSets; ++set) {
      const FaultSet faults = of.faultSet(settings_, set);
      const auto isDrawn = [&](const FaultEvent& event) {
        return event.part.isDeadIn(faults) && !event.part.isDeadIn(of.testbed->namedFaults);
      };
      sets += std::ranges::any_of(*of.plannedEvents, isDrawn) ? 1 : 0;
    }
    if (sets > 0) {
      spdlog::warn(
          "{} at fault rate {:g}: in {} of {} fault sets, a part that is to fail is dead from the "
          "start",
          of.testbed->network.topology().name(), of.faultRate, sets, settings_.faultSets);
    }
  }

  void warnIfNotConverged(const LoadSummary& summary) const {
    // A run with failures is not meant to be steady.
    if (precision_.applies()) {
      precision_.warnIfShort(summary, settings_);
    } else if (summary.converged() == false && summary.relativeWidth() &&
               !summary.measuredTooBriefly() && !settings_.failures.any()) {
      spdlog::warn(
          "{}: the latency has not converged, so its interval may well miss the long-run mean; "
          "give --precision 5%, or raise --warmup and --cycles",
          summary.title());
    }
  }

  void warnOfLargeLog() const {
    constexpr double bytesInRow = 45;
    constexpr double largeBytes = 100e6;
    double packets = 0;
    for (const LoadPoint& point : points()) {
      packets += settings_.packetsInRun(point.of->testbed->network.topology(), point.load) *
                 static_cast<double>(settings_.faultSets);
    }
    if (settings_.logsPackets && packets * bytesInRow > largeBytes) {
      spdlog::warn(
          "the packet log will have about {:.2g} million rows and {:.0f} MB, or more near "
          "saturation; fewer --loads or --cycles make it smaller",
          packets / 1e6, packets * bytesInRow / 1e6);
    }
  }

  static void nameDeadlock(const LoadSummary& summary, Report& to) {
    if (summary.totals().status == LoadStatus::Deadlock) {
      const Network& network = summary.point().of->testbed->network;
      to.addFootnote(fmt::format("{}: the buffers of these channels wait on each other: {}",
                                 summary.title(),
                                 cycleChannels(summary.deadlockCycle(), network).text()));
    }
  }

  void reportPoint(const LoadSummary& summary, const Row& row, Report& to) const {
    to.add(row);
    const LoadTotals& totals = summary.totals();
    nameDeadlock(summary, to);
    if (summary.measuredTooBriefly() && !precision_.applies()) {
      spdlog::warn(
          "{}: the measurement is under 20 times the latency or a burst's period, so its means and "
          "intervals are doubtful; raise --warmup and --cycles",
          summary.title());
    }
    if (totals.beyondLastClass > 0) {
      spdlog::warn(
          "{}: {} of {} packets went beyond the last of {} virtual-channel classes, which can "
          "deadlock; 'fabricsim deadlock' tells how many --vcs are needed",
          summary.title(), totals.beyondLastClass, totals.created, totals.classes);
    }
    const std::uint64_t traced =
        settings_.traceOn(summary.point().of->testbed->network.topology()).size() *
        settings_.faultSets;
    if (totals.status != LoadStatus::Deadlock && totals.created < traced) {
      spdlog::warn(
          "{}: {} packets of the trace were left out, as they are from or to dead switches",
          summary.title(), traced - totals.created);
    }
  }

  NetworkOptions networks_;
  std::vector<std::string> routerNames_{std::string(defaultRouter)};
  std::vector<double> loads_ = parseShares("0.1:1:0.1");
  bool searches_ = false;
  std::vector<double> faultRates_{0};
  LoadSettings settings_;
  PrecisionRule precision_;

  std::deque<Testbed> testbeds_;
  std::deque<std::vector<FaultEvent>> plannedEvents_;
  std::vector<LoadCase> cases_;

  std::vector<Saturation> saturations_;
  std::vector<LoadSummary> summaries_;
  std::optional<LoadLogs> logs_;
};

}  // namespace

StudyEntry latencyStudy() {
  return {.name = "latency",
          .help = "Measure latency and throughput under load, with saturation and deadlock",
          .example = "mesh:8x8 torus:8x8 --loads 0.1:0.7:0.1 --traffic uniform --out results",
          .make = std::make_unique<Latency>,
          .fileEndings = LoadLogs::fileEndings(),
          .charts = latencyCharts(),
          .furtherCharts = seriesCharts()};
}

}  // namespace fabricsim
