#include <spdlog/spdlog.h>

#include "fabricsim/scenarios/report/report.hpp"
#include "fabricsim/scenarios/studies/built_in.hpp"
#include "fabricsim/scenarios/studies/common_options.hpp"

namespace fabricsim {
namespace {

class Describe final : public Study {
 public:
  void declare(OptionSet& options) override { networks_.declare(options); }

  void prepare(const Catalog& catalog) override { topologies_ = networks_.parseAll(catalog); }

  void run(const StudyContext& context) override {
    for (const TopologyPointer& topology : topologies_) {
      const TopologySize size = topology->size();
      const bool known = topology->knowsAllDistances();
      if (!known) {
        spdlog::warn(
            "{} is disconnected, or too large to search from every switch, so it has no distances "
            "here",
            topology->name());
      }
      const std::vector<std::uint64_t> switchPairs = topology->switchPairsByHops();
      context.report.add(
          {{"topology", topology->name()},
           {"nodes", size.nodes},
           {"switches", size.switches},
           {"switch_links", size.switchLinks},
           {"links", size.links()},
           {"diameter_hops", known ? Cell(topology->diameterHops()) : Cell()},
           {"mean_hops", known ? Cell(topology->meanHops()) : Cell()},
           {"switch_diameter_hops", switchPairs.empty() ? Cell() : Cell(switchPairs.size() - 1)},
           {"switch_mean_hops", meanHopsOf(switchPairs)}});
    }
  }

 private:
  NetworkOptions networks_;
  std::vector<TopologyPointer> topologies_;
};

}  // namespace

StudyEntry describeStudy() {
  return {"describe", "Count the nodes, switches, links and distances of networks",
          "mikant:4,5 clos:4,5 torus:8x8x4", std::make_unique<Describe>};
}

}  // namespace fabricsim
