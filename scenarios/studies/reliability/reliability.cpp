#include <deque>
#include <set>

#include "fabricsim/faults/decay.hpp"
#include "fabricsim/reports/tables/report.hpp"
#include "fabricsim/runner/workers/resources.hpp"
#include "fabricsim/scenarios/options/common_options.hpp"
#include "fabricsim/scenarios/options/memory_estimates.hpp"
#include "fabricsim/scenarios/statistics/estimate_fields.hpp"
#include "fabricsim/scenarios/statistics/intervals.hpp"
#include "fabricsim/scenarios/studies/built_in.hpp"
#include "fabricsim/scenarios/studies/charts/charts.hpp"
#include "fabricsim/scenarios/studies/simulation_study.hpp"

namespace fabricsim {
namespace {

ValueKind<std::vector<std::uint32_t>> faultCountLists() {
  ValueKind<std::vector<std::uint32_t>> kind = listOf(integerIn<std::uint32_t>(0, maxPorts));
  kind.placeholder = "LIST|START:STOP:STEP";
  kind.parse = [parse = kind.parse](std::string_view text) {
    std::vector<std::uint32_t> counts = parse(join(expandNumbers(text), ","));
    std::set<std::uint32_t> seen;
    std::erase_if(counts, [&](std::uint32_t count) { return !seen.insert(count).second; });
    return counts;
  };
  return kind;
}

/// What is left at one point of one order of failures.
struct Remains {
  template <typename Archive>
  void serialize(Archive& archive) {
    archive(cohesion.live, cohesion.largestComponent, diameter, meanHops);
  }

  Cohesion cohesion;
  std::optional<double> diameter;
  std::optional<double> meanHops;
};

struct Decay {
  template <typename Archive>
  void serialize(Archive& archive) {
    archive(points, tolerated);
  }

  std::vector<Remains> points;
  /// The failures before the first one that splits the network.
  std::uint32_t tolerated = 0;
};

class Reliability final : public SimulationStudy {
 public:
  void declare(OptionSet& options) override {
    networks_.declare(options);
    networks_.declareLabels(options);
    options.add("rates", "Shares of the switches or links to kill at random, as 0.1 or 10%", rates_,
                shares());
    options.alsoCall("fault-rate");
    options.add("fault-counts", "How many switches or links to kill at random, in place of --rates",
                counts_, faultCountLists());
    options.add("fault-sets", "How many random orders of failure to average over", faultSets_,
                integerIn<std::size_t>(1, 1'000'000));
    options.addSwitch("no-distances",
                      "Leave out the diameter and the mean distance, which take most of the time",
                      skipsDistances_);
    faults_.declareWithoutCount(options);
  }

  void prepare(const Catalog& catalog) override {
    const std::vector<TopologyPointer> topologies = networks_.parseAll(catalog);
    for (const TopologyPointer& topology : topologies) {
      checkHasPairs(*topology);
      checkJoinsNoHosts(*topology, "reliability");
      checkSize(*topology);
      faults_.named.checkIds(*topology);
    }
    checkFitsMemory("the results of all fault sets",
                    static_cast<double>(topologies.size() * faultSets_ *
                                        std::max(rates_.size(), counts_.size()) * sizeof(Remains)),
                    "lower --fault-sets");
    for (const TopologyPointer& topology : topologies) {
      addPoints(sites_.emplace_back(topology, faults_));
    }
  }

 private:
  struct Point {
    double rate;
    std::optional<std::uint32_t> count;
    /// With and without the named faults.
    std::uint32_t faulty;
    std::uint32_t drawn;
    bool varies;
  };

  struct Site {
    Site(TopologyPointer topology, const FaultOptions& faults)
        : testbed(std::move(topology), faults) {}

    Testbed testbed;
    std::vector<Point> points;
    std::vector<Decay> decays;
  };

  void checkSize(const Topology& topology) {
    constexpr double maxWork = 1e11;
    const TopologySize size = topology.size();
    if (const double work = 1.0 * std::min(size.nodes, size.switches) * size.ports;
        work > maxWork && !skipsDistances_) {
      throw InputError(
          "{} is too large for distances: its switches times its switch ports make {:.2g}, and the "
          "limit is {:g}; give --no-distances",
          topology.name(), work, maxWork);
    }
    trialBytes_ = std::max(trialBytes_, 4 * networkBytes(topology));
    checkFitsMemory(topology.name(), trialBytes_, "choose a smaller network");
  }

  void addPoints(Site& site) const {
    std::vector<std::optional<std::uint32_t>> counts(counts_.begin(), counts_.end());
    counts.resize(std::max<std::size_t>(1, counts.size()));
    for (FaultOptions options = faults_; const std::optional<std::uint32_t> count : counts) {
      options.count = count;
      const RandomFaults random(site.testbed.namedFaults, options.kind, count);
      for (const double rate :
           options.ratesOn(site.testbed.network.topology(), rates_, defaultRates_)) {
        const std::uint32_t faulty = random.deadCount(rate);
        site.points.push_back({rate, count, faulty, faulty - site.testbed.randomFaults.deadCount(0),
                               random.variesAt(rate)});
      }
    }
  }

  void simulate(const StudyContext& context) override {
    context.trials.run(
        {sites_.size() * faultSets_, trialBytes_},
        [&](std::size_t trial) { return decayOf(sites_[trial / faultSets_], trial % faultSets_); },
        [&](std::size_t trial, Decay decay) {
          sites_[trial / faultSets_].decays.push_back(std::move(decay));
        });
  }

  Decay decayOf(const Site& site, std::size_t faultSet) const {
    const std::vector<Part> order =
        failureOrder(site.testbed.randomFaults, counts_.empty(),
                     RandomStream(faults_.seed).branch("failure order").branch(faultSet));
    const std::vector<Cohesion> states = cohesionAlong(site.testbed.namedFaults, order);
    Decay decay;
    decay.tolerated = static_cast<std::uint32_t>(std::max<std::ptrdiff_t>(
        0, std::ranges::find_if_not(states, &Cohesion::isConnected) - states.begin() - 1));
    for (const Point& point : site.points) {
      Remains& remains = decay.points.emplace_back(Remains{states[point.drawn]});
      if (!skipsDistances_) {
        FaultSet faults = site.testbed.namedFaults;
        for (const Part part : std::span(order).first(point.drawn)) {
          part.killIn(faults);
        }
        const std::vector<std::uint64_t> pairs = survivingPairsByHops(faults);
        remains.meanHops = meanHopsOf(pairs);
        remains.diameter =
            pairs.empty() ? std::nullopt : std::optional(static_cast<double>(pairs.size() - 1));
      }
    }
    return decay;
  }

  void report(Report& to) override {
    to.addFootnote(
        "largest_component is in nodes. Distances are between the nodes that a path joins.");
    to.addFootnote(
        "tolerated_share is the mean share of the parts that can fail before the live nodes are "
        "first split.");
    for (const Site& site : sites_) {
      for (std::size_t point = 0; point < site.points.size(); ++point) {
        to.add(rowOf(site, point));
      }
    }
  }

  /// The mean over the fault sets that have the value, with its interval, which ends at `most`.
  template <typename Read>
  static Row meanFields(const Site& site, std::string_view column, double most, Read read) {
    const std::vector<Group> values = observationsOf(site.decays, read);
    return estimateFields(column, meanOver(values), within({0, most}, meanInterval(values)));
  }

  Row rowOf(const Site& site, std::size_t index) const {
    constexpr auto detail = Field::Rank::Detail;
    const Topology& topology = site.testbed.network.topology();
    const Point& point = site.points[index];
    const auto sets = static_cast<double>(faultSets_);
    const auto connected =
        static_cast<double>(std::ranges::count_if(site.decays, [&](const Decay& decay) {
          return decay.points[index].cohesion.isConnected();
        }));
    const Interval range = point.varies ? binomialInterval(sets, connected)
                                        : Interval{connected / sets, connected / sets};
    const double parts = std::max(1U, partCount(topology, faults_.kind));
    const double longest = topology.size().switches - 1;
    return joinedRow(
        {{{"topology", topology.name()},
          {"fault_kind", faultKinds().show(faults_.kind), detail},
          {"fault_rate", point.rate}},
         point.count ? Row{{"fault_counts", point.count, detail}} : Row(),
         {{"faulty", point.faulty}},
         estimateFields("connected_ratio", connected / sets, range, Field::Rank::Main),
         meanFields(
             site, "largest_component", topology.size().nodes,
             [&](const Decay& decay) { return decay.points[index].cohesion.largestComponent; }),
         meanFields(site, "diameter_hops", longest,
                    [&](const Decay& decay) { return decay.points[index].diameter; }),
         meanFields(site, "mean_hops", longest,
                    [&](const Decay& decay) { return decay.points[index].meanHops; }),
         meanFields(site, "tolerated_share", 1,
                    [&](const Decay& decay) { return decay.tolerated / parts; }),
         {{"nodes", topology.size().nodes, detail}, {"fault_sets", faultSets_, detail}}});
  }

  NetworkOptions networks_;
  const std::vector<double> defaultRates_ = parseShares("0:0.5:0.05");
  std::vector<double> rates_ = defaultRates_;
  std::vector<std::uint32_t> counts_;
  std::size_t faultSets_ = 200;
  bool skipsDistances_ = false;
  FaultOptions faults_;

  std::deque<Site> sites_;
  double trialBytes_ = 0;
};

}  // namespace

StudyEntry reliabilityStudy() {
  return {
      .name = "reliability",
      .help =
          "Measure how well networks stay connected, and how their distances grow, as parts fail",
      .example = "torus:8x8 mikant:3,3 --fault-kind links --rates 0:60%:10% --out results",
      .make = std::make_unique<Reliability>,
      .charts = reliabilityCharts()};
}

}  // namespace fabricsim
