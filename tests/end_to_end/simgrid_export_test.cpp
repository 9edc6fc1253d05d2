#include <gmock/gmock.h>
#include <simgrid/s4u.hpp>

#include "fabricsim/base/text.hpp"
#include "tests/support/in_child.hpp"
#include "tests/support/program.hpp"

namespace fabricsim {
namespace {

namespace s4u = simgrid::s4u;
using testing::ElementsAre;
using testing::HasSubstr;

/// Gives SimGrid the file p.xml to load, and then calls `check`.
template <typename Check>
void withPlatform(const std::string& arguments, const ScratchFolder& folder, Check check) {
  const ProgramRun run = runFabricsim("export --to simgrid --out p.xml " + arguments, folder);
  ASSERT_EQ(run.status, 0) << run.err;
  inChild([&] {
    const s4u::Engine engine("platform");
    engine.load_platform(folder.path() / "p.xml");
    check(engine);
  });
}

std::vector<std::string> linksBetween(const std::string& source, const std::string& destination) {
  std::vector<s4u::Link*> links;
  s4u::Host::by_name("node-" + source)
      ->route_to(s4u::Host::by_name("node-" + destination), links, nullptr);
  std::vector<std::string> names(links.size());
  std::ranges::transform(links, names.begin(), &s4u::Link::get_name);
  return names;
}

std::vector<std::string> linksOf(const Result& route) {
  std::vector<std::string> links{"node-" + route.text("source") + "-link_UP"};
  const std::vector<std::string> path = split(route.text("path"), ' ');
  for (std::size_t hop = 1; hop < path.size(); ++hop) {
    const bool up = std::stoi(path[hop - 1]) < std::stoi(path[hop]);
    links.push_back(up ? "link-" + path[hop - 1] + "-" + path[hop] + "_UP"
                       : "link-" + path[hop] + "-" + path[hop - 1] + "_DOWN");
  }
  links.push_back("node-" + route.text("destination") + "-link_DOWN");
  return links;
}

TEST(SimGridExport, LoadsWithTheRoutesThatOurPacketsTake) {
  for (const std::string arguments :
       {"mikant:3,3 --dead-switches 0,13 --dead-links 1-10 --router optimal",
        "mikant:2,3 --dead-switches 5 --router updown", "torus:5x4 --router xyz",
        "torus:4x4 --dead-switches 5 --router go-back"}) {
    const Results routes = resultsOf("route " + arguments);
    withPlatform(arguments, {}, [&](const s4u::Engine& engine) {
      std::size_t checked = 0;
      for (const Result& route : routes) {
        if (route.text("outcome") == "delivered") {
          ASSERT_EQ(linksBetween(route.text("source"), route.text("destination")), linksOf(route));
          ++checked;
        }
      }
      EXPECT_EQ(checked, engine.get_host_count() * (engine.get_host_count() - 1)) << arguments;
    });
  }
}

TEST(SimGridExport, KeepsUnitsLatenciesWidthsAndParallelLinks) {
  const ScratchFolder folder;
  folder.write("net", R"(<graphml><graph><node id="3"/><node id="7"/>
      <edge source="3" target="7"/>
      <edge source="3" target="7"><data key="latency">5</data><data key="flits_per_cycle">4</data>
      </edge></graph></graphml>)");
  withPlatform("net --bandwidth '40 Gb/s' --latency 2us --host-speed 3Tf", folder,
               [](const s4u::Engine& /*engine*/) {
                 EXPECT_DOUBLE_EQ(s4u::Host::by_name("node-7")->get_speed(), 3e12);
                 EXPECT_DOUBLE_EQ(s4u::Link::by_name("link-3-7_UP")->get_bandwidth(), 5e9);
                 EXPECT_DOUBLE_EQ(s4u::Link::by_name("link-3-7_UP")->get_latency(), 2e-6);
                 EXPECT_DOUBLE_EQ(s4u::Link::by_name("link-3-7.2_DOWN")->get_bandwidth(), 20e9);
                 EXPECT_DOUBLE_EQ(s4u::Link::by_name("link-3-7.2_DOWN")->get_latency(), 10e-6);
               });
  EXPECT_THAT(runFabricsim("export net --to simgrid --bandwidth 40GBps", folder).out,
              HasSubstr(R"(bandwidth="40000000000Bps")"));
}

TEST(SimGridExport, KeepsHostileNamesAsText) {
  const ScratchFolder folder;
  folder.write("a\"<&--.csv", "\"\"\"/><x a='&amp;:9\",b\nb,c");
  withPlatform("*.csv", folder, [](const s4u::Engine& engine) {
    EXPECT_STREQ(s4u::Host::by_name("node-0")->get_property("name"), "\"/><x a='&amp;:9");
    EXPECT_STREQ(engine.netzone_by_name_or_null("fabric")->get_property("topology"), "a\"<&--.csv");
  });
  EXPECT_EQ(folder.read("p.hostfile"), "node-0\nnode-1\nnode-2\n");
}

TEST(SimGridExport, RefusesLostPairsOrDropsTheirNodes) {
  const std::string cutOff = "mesh:4 --dead-links 0-1";
  EXPECT_THAT(runFabricsim("export --to simgrid " + cutOff).err,
              HasSubstr("loses 6 pairs of live nodes, such as 0 to 1"));
  const ScratchFolder folder;
  withPlatform(cutOff + " --lost-pairs drop-nodes", folder, [](const s4u::Engine& engine) {
    EXPECT_EQ(engine.get_host_count(), 3);
    EXPECT_THAT(linksBetween("2", "1"),
                ElementsAre("node-2-link_UP", "link-1-2_DOWN", "node-1-link_DOWN"));
  });
  EXPECT_EQ(folder.read("p.hostfile"), "node-1\nnode-2\nnode-3\n");
}

TEST(SimGridExport, IsRefusedWithTheRemedy) {
  for (const auto& refusal : std::vector<std::pair<std::string, std::string>>{
           {"mesh:4x4 --to simgrid --dead-links 5-6 --router xyz", "loses 32 pairs"},
           {"mesh:4x4 --to simgrid --dead-links 5-6 --router xyz", "give --router optimal"},
           {"mikant:4,5 --to simgrid", "the limit for a SimGrid platform"},
           {"mesh:4 --to simgrid --bandwidth 100", "such as 100Gbps"},
           {"mesh:4 --to simgrid --bandwidth 1gbps", "The units are"},
           {"mesh:4 --to simgrid --latency 0ns", "above 0"},
           {"mesh:4 --router xyz", "add --to simgrid"}}) {
    const ProgramRun run = runFabricsim("export " + refusal.first);
    EXPECT_EQ(run.status, 2);
    EXPECT_EQ(run.out, "");
    EXPECT_THAT(run.err, HasSubstr(refusal.second));
  }
}

TEST(SimGridExport, RunsAnMpiProgramOnADamagedMikant) {
  const ScratchFolder folder;
  const std::string network = "mikant:2,3 --dead-switches 4,11 --dead-links 5-15 --router optimal";
  ASSERT_EQ(runFabricsim("export --to simgrid --latency 1ms --out p.xml " + network, folder).status,
            0);
  std::filesystem::copy(sourceFolder() / "examples/mpi/round_trips.c", folder.path());
  const ProgramRun run = runScript(
      "smpicc round_trips.c -o program && smpirun -platform p.xml -hostfile p.hostfile "
      "--cfg=smpi/simulate-computation:no --cfg=smpi/lat-factor:0:1 ./program",
      folder);
  ASSERT_EQ(run.status, 0) << run.err;

  std::map<std::string, double> links;
  for (const Result& route : resultsOf("route --from 0 " + network)) {
    if (route.text("outcome") == "delivered") {
      links["node-" + route.text("destination")] = route["path_length"];
    }
  }
  EXPECT_EQ(links.at("node-12"), 7) << "a detour; it is 5 in the healthy network";
  const Results trips = parseResults(run.out);
  ASSERT_EQ(trips.size(), 16 - 2 - 1) << run.out;
  for (const Result& trip : trips) {
    EXPECT_EQ(trip["wrong"], 0);
    EXPECT_NEAR(trip["seconds"], 2 * links.at(trip.text("host")) * 1e-3, 1e-4);
  }
}

}  // namespace
}  // namespace fabricsim
