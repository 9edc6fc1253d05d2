#include <optional>

#include "fabricsim/reports/figures/column_chart.hpp"
#include "fabricsim/reports/tables/report.hpp"
#include "fabricsim/routing/analysis/dependency_graph.hpp"
#include "fabricsim/runner/trials/trial_runner.hpp"
#include "fabricsim/scenarios/options/common_options.hpp"
#include "fabricsim/scenarios/options/table_plan.hpp"
#include "fabricsim/scenarios/studies/built_in.hpp"
#include "fabricsim/scenarios/studies/cycle_fields.hpp"

namespace fabricsim {

template <typename Archive>
void serialize(Archive& archive, Dependency& dependency) {
  archive(dependency.held.channel, dependency.held.vcClass, dependency.wanted.channel,
          dependency.wanted.vcClass);
}

namespace {

class Deadlock final : public Study {
 public:
  void declare(OptionSet& options) override {
    networks_.declare(options);
    declareRouter(options, routerName_);
    faultOptions_.declare(options);
    fabric_.declareChannels(options);
    fabric_.declareSwitching(options);
  }

  void prepare(const Catalog& catalog) override {
    const TopologyPointer topology = networks_.parseOne(catalog);
    checkHasPairs(*topology);
    const RouterEntry& router = findRouter(catalog.routers, routerName_, *topology);
    fabric_.check(*topology);
    faultOptions_.named.checkIds(*topology);
    checkHopsToWalk(*topology, 1);
    tables_.add(topology, {&router}, topology->size().nodes);
    faults_ = faultOptions_.applyTo(network_.emplace(topology));
    collector_.emplace(
        navigator_.emplace(router.navigator(*faults_, routerStream(faultOptions_.seed))),
        fabric_.switching->spansBuffers);
    if (navigator_->traits().draws) {
      // A route by a waypoint has two legs.
      checkHopsToWalk(*topology, 2 * navigator_->choiceCount(NodeId(0), NodeId(1)));
    }
  }

  void run(const StudyContext& context) override {
    tables_.shareWith(context.trials);
    const DependencyGraph graph(collect(context));
    const int classes = fabric_.classCount(navigator_->traits());
    const std::vector<ClassedChannel> cycle = graph.shortestCycle(classes);
    constexpr auto detail = Field::Rank::Detail;
    const bool describes = network_->topology().hasDescriptions();
    Row row{
        {"topology", network_->topology().name()},
        {"router", navigator_->routerName()},
        {"vcs", fabric_.vcs},
        {"classes", classes},
        {"deadlock_free", cycle.empty()},
        {"classes_needed", graph.classesNeeded()},
        {"cycle", cycleSwitches(cycle, *network_), detail},
        {"cycle_channels", cycleChannels(cycle, *network_), describes ? detail : Field::Rank::Main},
        {"switching", fabric_.switching->name,
         fabric_.switching == FabricConfig().switching ? detail : Field::Rank::Main}};
    if (describes) {
      row.push_back({"cycle_descriptions", describedChannels(cycle, *network_)});
    }
    context.report.add(row);
  }

 private:
  std::vector<Dependency> collect(const StudyContext& context) {
    std::vector<Dependency> all;
    context.trials.run(
        {network_->nodeCount(), tables_.bytesInEachWorker()},
        [&](std::size_t destination) {
          std::vector<Dependency> found;
          collector_->walkTo(NodeId(static_cast<std::uint32_t>(destination)), found);
          return found;
        },
        [&](std::size_t /*destination*/, const std::vector<Dependency>& found) {
          all.insert(all.end(), found.begin(), found.end());
        });
    return all;
  }

  NetworkOptions networks_;
  std::string routerName_{defaultRouter};
  SingleFaultSetOptions faultOptions_;
  FabricConfig fabric_;

  std::optional<Network> network_;
  std::optional<FaultSet> faults_;
  std::optional<Navigator> navigator_;
  std::optional<DependencyCollector> collector_;
  TablePlan tables_;
};

}  // namespace

StudyEntry deadlockStudy() {
  return {.name = "deadlock",
          .help = "Tell whether a router can deadlock, and how many classes it needs",
          .example = "torus:8x8 --router xyz --vcs 1",
          .make = std::make_unique<Deadlock>,
          .charts = {settingsChart({"classes_needed"})}};
}

}  // namespace fabricsim
