#include <optional>

#include "fabricsim/scenarios/figures/figure_writer.hpp"
#include "fabricsim/scenarios/studies/built_in.hpp"
#include "fabricsim/scenarios/studies/common_options.hpp"

namespace fabricsim {
namespace {

class Draw final : public Study {
 public:
  void declare(OptionSet& options) override {
    networks_.declare(options);
    faultOptions_.declare(options);
  }

  void prepare(const Catalog& catalog) override {
    const TopologyPointer topology = networks_.parseOne(catalog);
    checkDrawable(*topology);
    faults_ = faultOptions_.applyTo(network_.emplace(topology));
  }

  void run(const StudyContext& context) override { context.figures->write(drawNetwork(*faults_)); }

 private:
  NetworkOptions networks_;
  SingleFaultSetOptions faultOptions_;
  std::optional<Network> network_;
  std::optional<FaultSet> faults_;
};

}  // namespace

StudyEntry drawStudy() {
  return {"draw", "Draw a network and its faults", "mikant:3,3 --dead-switches 13 --out mikant.pdf",
          std::make_unique<Draw>, StudyEntry::Output::Drawing};
}

}  // namespace fabricsim
