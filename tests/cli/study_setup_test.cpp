#include "fabricsim/cli/study_setup.hpp"

#include <gtest/gtest.h>

namespace fabricsim {
namespace {

TEST(StudySetup, GivesAnOptionToEachRouterThatDeclaresIt) {
  struct Probe final : Study {
    void declare(OptionSet& options) override {
      options.add("router", "", router, anyText("NAME"));
    }
    void prepare(const Catalog& catalog) override {
      for (const char* name : {"ugal", "twin"}) {
        RouterOptions own = catalog.routers.find(name).options;
        OptionSet options;
        own.declare(options);
        thresholds.push_back(std::stoi(options.find("ugal-threshold")->current().at(0)));
      }
    }
    void run(const StudyContext& /*context*/) override {}

    std::string router = "twin";
    std::vector<int> thresholds;
  };
  Catalog catalog;
  RouterEntry twin = catalog.routers.find("ugal");
  twin.name = "twin";
  catalog.routers.add(twin);

  StudySetup setup({.name = "probe", .make = std::make_unique<Probe>}, catalog);
  setup.options().find("ugal-threshold")->assign({"7"});
  setup.prepare(catalog);
  EXPECT_EQ(dynamic_cast<Probe&>(setup.study()).thresholds, (std::vector{7, 7}));
}

TEST(StudySetup, GivesAnAddedPatternItsOwnOptionInEachStudyOfTraffic) {
  struct Reach {
    void declare(OptionSet& options) { options.add("reach", "", hops, integerIn(1, 9)); }
    int hops = 1;
  };
  int seen = 0;
  Catalog catalog;
  catalog.traffic.add(
      {.name = "near",
       .check = [&](const Topology& /*topology*/,
                    const TrafficSettings& settings) { seen = settings.as<Reach>().hops; },
       .options = TrafficSettings::startingAs(Reach())});
  for (const char* study : {"latency", "bounds", "compare"}) {
    seen = 0;
    StudySetup setup(catalog.studies.find(study), catalog);
    setup.options().find("topologies")->assign({"mesh:3"});
    setup.options().find("traffic")->assign({"near"});
    setup.options().find("reach")->assign({"7"});
    setup.prepare(catalog);
    EXPECT_EQ(seen, 7) << study;
  }
}

}  // namespace

}  // namespace fabricsim
