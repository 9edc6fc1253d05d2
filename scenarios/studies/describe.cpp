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
      context.report.add({{"topology", topology->name()},
                          {"nodes", size.nodes},
                          {"switches", size.switches},
                          {"switch_links", size.switchLinks},
                          {"links", size.links()},
                          {"diameter_hops", topology->diameterHops()},
                          {"mean_hops", topology->meanHops()}});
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
