#include <algorithm>
#include <array>
#include <optional>

#include "fabricsim/faults/single_failures.hpp"
#include "fabricsim/reports/tables/report.hpp"
#include "fabricsim/scenarios/options/common_options.hpp"
#include "fabricsim/scenarios/studies/built_in.hpp"
#include "fabricsim/scenarios/studies/simulation_study.hpp"

namespace fabricsim {

template <typename Archive>
void serialize(Archive& archive, FailureImpact& impact) {
  archive(impact.lostEndpoint, impact.lostPartition, impact.connected, impact.lengthened,
          impact.hopsBefore, impact.hopsAdded, impact.diameter);
}

template <typename Archive>
void serialize(Archive& archive, FailureImpacts& impacts) {
  archive(impacts.none, impacts.switches, impacts.links);
}

namespace {

constexpr double mostSteps = 2e10;
/// Few, since each returns a sum for every part.
constexpr std::size_t mostTrials = 32;

enum class Ranking { Disconnected, Partition, Hops };

/// Compared in order; the greater is the worse.
using Severity = std::array<double, 3>;

struct Failure {
  /// A switch, or a link's two.
  SwitchId from;
  SwitchId to;
  const FailureImpact* impact;
  Severity severity;
};

Cell meanHops(std::uint64_t hops, const FailureImpact& impact) {
  return meanOf(static_cast<double>(hops), static_cast<double>(impact.connected));
}

Cell diameterOf(const FailureImpact& impact) {
  return impact.connected > 0 ? Cell(impact.diameter) : Cell();
}

Severity severityOf(const FailureImpact& impact, Ranking ranking) {
  const auto disconnected = static_cast<double>(impact.disconnected());
  const auto partition = static_cast<double>(impact.lostPartition);
  const double hops = static_cast<double>(impact.hopsAdded) /
                      static_cast<double>(std::max<std::uint64_t>(impact.connected, 1));
  if (ranking == Ranking::Hops) {
    return {hops, disconnected, partition};
  }
  return ranking == Ranking::Partition ? Severity{partition, hops, disconnected}
                                       : Severity{disconnected, hops, partition};
}

/// From one source, a switch lies in the shadows of at most as many parts as its path has.
void checkSize(const Topology& topology) {
  const TopologySize size = topology.size();
  double steps = static_cast<double>(std::min(size.nodes, size.switches)) * size.ports;
  if (steps <= mostSteps) {
    steps *= std::max(1.0, topology.meanHops().value_or(1));
  }
  if (steps > mostSteps) {
    throw InputError(
        "trying every failure in {} may take {:.2g} steps or more, and the limit is {:g}; try a "
        "smaller network of the same kind",
        topology.name(), steps, mostSteps);
  }
}

class Failures final : public SimulationStudy {
 public:
  void declare(OptionSet& options) override {
    networks_.declare(options);
    options.add("parts", "What may fail; else both", parts_, optionally(faultKinds()));
    options.add("rank-by", "What makes a failure worse: pairs lost, those cut off, or hops added",
                ranking_,
                oneOf<Ranking>({{"disconnected", Ranking::Disconnected},
                                {"partition", Ranking::Partition},
                                {"hops", Ranking::Hops}}));
    options.add("top", "Show only this many of the worst; else all", top_,
                optionally(integerIn<std::uint32_t>(1, mostPorts)));
    faultOptions_.declare(options);
  }

  void prepare(const Catalog& catalog) override {
    const TopologyPointer topology = networks_.parseOne(catalog);
    checkHasPairs(*topology);
    faultOptions_.named.checkIds(*topology);
    checkSize(*topology);
    faults_ = faultOptions_.applyTo(network_.emplace(topology));
    if (search_.emplace(*faults_).sources().empty()) {
      throw InputError("no node of {} survives these faults, so nothing is left to lose; kill less",
                       topology->name());
    }
    if (parts_ == FaultKind::Links &&
        std::ranges::none_of(network_->switchLinks(),
                             [&](PortId link) { return faults_->open(link); })) {
      throw InputError("{} has no live link between switches; leave out --parts", topology->name());
    }
  }

  void simulate(const StudyContext& context) override {
    const std::vector<SwitchId>& sources = search_->sources();
    const std::size_t trials = std::min(sources.size(), mostTrials);
    impacts_ = FailureImpacts(*network_);
    context.trials.run(
        {trials},
        [&](std::size_t trial) {
          FailureImpacts found(*network_);
          for (std::size_t index = trial; index < sources.size(); index += trials) {
            search_->addPairsFrom(sources[index], found);
          }
          return found;
        },
        [&](std::size_t /*trial*/, const FailureImpacts& found) { impacts_.add(found); });
  }

  void report(Report& to) override {
    const std::vector<Failure> failures = worstFirst(impacts_);
    const std::size_t shown = std::min<std::size_t>(failures.size(), top_.value_or(mostPorts));
    std::size_t rank = 1;
    for (std::size_t index = 0; index < shown; ++index) {
      rank = failures[index].severity == failures[rank - 1].severity ? rank : index + 1;
      to.add(rowOf(failures[index], rank, impacts_.none));
    }
    const auto tied = std::count_if(
        failures.begin() + static_cast<std::ptrdiff_t>(shown), failures.end(),
        [&](const Failure& failure) { return failure.severity == failures[shown - 1].severity; });
    if (tied > 0) {
      to.addFootnote(fmt::format("{} more share rank {}.", tied, rank));
    }
  }

 private:
  std::vector<Failure> worstFirst(const FailureImpacts& impacts) const {
    std::vector<Failure> failures;
    const auto add = [&](SwitchId from, SwitchId to, const FailureImpact& impact) {
      failures.push_back({from, to, &impact, severityOf(impact, ranking_)});
    };
    for (const SwitchId id : network_->switches()) {
      if (parts_ != FaultKind::Links && !faults_->switchDead(id)) {
        add(id, SwitchId(), impacts.switches[id]);
      }
    }
    for (std::size_t link = 0; link < impacts.links.size(); ++link) {
      if (const PortId port = network_->switchLinks()[link];
          parts_ != FaultKind::Switches && faults_->open(port)) {
        add(network_->owner(port), network_->neighbour(port), impacts.links[link]);
      }
    }
    std::ranges::stable_sort(failures, std::greater(), &Failure::severity);
    return failures;
  }

  Row rowOf(const Failure& failure, std::size_t rank, const FailureImpact& before) const {
    const Topology& topology = network_->topology();
    const FailureImpact& impact = *failure.impact;
    std::string part = topology.nameOf(failure.from);
    Cell::List ids{topology.numberOf(failure.from)};
    Cell spares;
    if (failure.to.valid()) {
      part += "-" + topology.nameOf(failure.to);
      ids.push_back(topology.numberOf(failure.to));
      spares = std::ranges::count_if(network_->portsBetween(failure.from, failure.to),
                                     [&](PortId port) { return faults_->open(port); }) -
               1;
    }
    constexpr auto detail = Field::Rank::Detail;
    return {{"topology", topology.name(), detail},
            {"rank", rank},
            {"kind", failure.to.valid() ? "link" : "switch"},
            {"part", std::move(part)},
            {"switches", std::move(ids), detail},
            {"parallel_links", spares, detail},
            {"disconnected", impact.disconnected()},
            {"lost_endpoint", impact.lostEndpoint},
            {"lost_partition", impact.lostPartition},
            {"connected", impact.connected, detail},
            {"lengthened", impact.lengthened},
            {"mean_hops_before", meanHops(impact.hopsBefore, impact), detail},
            {"mean_hops", meanHops(impact.hopsBefore + impact.hopsAdded, impact)},
            {"added_hops", meanHops(impact.hopsAdded, impact)},
            {"diameter_hops_before", diameterOf(before), detail},
            {"diameter_hops", diameterOf(impact)}};
  }

  NetworkOptions networks_;
  std::optional<FaultKind> parts_;
  Ranking ranking_ = Ranking::Disconnected;
  std::optional<std::uint32_t> top_;
  SingleFaultSetOptions faultOptions_;

  std::optional<Network> network_;
  std::optional<FaultSet> faults_;
  std::optional<SingleFailures> search_;
  FailureImpacts impacts_;
};

}  // namespace

StudyEntry failuresStudy() {
  return {"failures", "Rank each switch and link by the pairs and hops that its failure costs",
          "mesh:4x4 --dead-links 5-6 --top 10", std::make_unique<Failures>};
}

}  // namespace fabricsim
