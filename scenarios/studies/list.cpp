#include "fabricsim/reports/tables/report.hpp"
#include "fabricsim/scenarios/inputs/shipped_scenarios.hpp"
#include "fabricsim/scenarios/studies/built_in.hpp"
#include "fabricsim/scenarios/studies/catalog.hpp"

namespace fabricsim {
namespace {

class List final : public Study {
 public:
  void declare(OptionSet& /*options*/) override {}

  void prepare(const Catalog& catalog) override { catalog_ = &catalog; }

  void run(const StudyContext& context) override {
    const auto add = [&](const std::string& kind, const std::string& name, std::string help) {
      context.report.add({{"kind", kind}, {"name", name}, {"help", std::move(help)}});
    };
    for (const TopologyFamily& family : catalog_->topologies.entries()) {
      add(catalog_->topologies.kind(), family.name, family.help + ", as in " + family.example);
    }
    for (const RouterEntry& router : catalog_->routers.entries()) {
      add(catalog_->routers.kind(), router.name, router.help);
    }
    for (const TrafficEntry& pattern : catalog_->traffic.entries()) {
      add(catalog_->traffic.kind(), pattern.name, pattern.help);
    }
    add(catalog_->traffic.kind(), std::string(traceTrafficName),
        "The packets of the CSV given with --trace");
    for (const ShippedScenario& scenario : shippedScenarios()) {
      add("scenario", scenario.name, scenario.summary());
    }
  }

 private:
  const Catalog* catalog_ = nullptr;
};

}  // namespace

StudyEntry listStudy() {
  return {"list", "List the topologies, routers, traffic patterns and shipped scenarios",
          "--format json", std::make_unique<List>};
}

}  // namespace fabricsim
