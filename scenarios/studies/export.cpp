#include <optional>

#include <spdlog/spdlog.h>

#include "fabricsim/faults/survivors.hpp"
#include "fabricsim/scenarios/figures/figure_writer.hpp"
#include "fabricsim/scenarios/report/report.hpp"
#include "fabricsim/scenarios/studies/built_in.hpp"
#include "fabricsim/scenarios/studies/common_options.hpp"
#include "fabricsim/topologies/files/network_writers.hpp"

namespace fabricsim {
namespace {

class Export final : public Study {
 public:
  void declare(OptionSet& options) override {
    networks_.declare(options);
    options.add("to", "The format; else the one that --out ends in, or graphml", chosen_,
                optionally(writers()));
    faultOptions_.declare(options);
  }

  void prepare(const Catalog& catalog) override {
    const TopologyPointer topology = networks_.parseOne(catalog);
    faultOptions_.named.checkIds(*topology);
    const Network network(topology);
    plan_ = survivingPlan(faultOptions_.applyTo(network));
    if (plan_.nodes.empty()) {
      throw InputError("no node of {} survives these faults, so there is nothing to write",
                       plan_.name);
    }
  }

  std::string fileEnding() const override {
    return "." + writers().show(chosen_.value_or(writeGraphMl));
  }

  void run(const StudyContext& context) override {
    const WrittenNetwork written =
        writerFor(context.figures != nullptr ? context.figures->place().stem : "")(plan_);
    for (const std::string& loss : written.losses) {
      spdlog::warn("this format does not keep {}; --to graphml does", loss);
    }
    if (context.figures == nullptr) {
      context.report.addVerbatim(written.text);
      return;
    }
    const OutputPlace& place = context.figures->place();
    writeFile(place.file(place.ending), written.text);
    spdlog::info("wrote {}", place.file(place.ending).string());
  }

 private:
  using Writer = WrittenNetwork (*)(const GraphPlan&);

  static ValueKind<Writer> writers() {
    return oneOf<Writer>({{"edges", writeEdgeList},
                          {"anynet", writeAnynet},
                          {"graphml", writeGraphMl},
                          {"dot", writeDot}});
  }

  Writer writerFor(const std::string& fileName) const {
    for (const Writer writer : {writeEdgeList, writeAnynet, writeDot}) {
      if (!chosen_ && fileName.ends_with("." + writers().show(writer))) {
        return writer;
      }
    }
    return chosen_.value_or(writeGraphMl);
  }

  NetworkOptions networks_;
  std::optional<Writer> chosen_;
  SingleFaultSetOptions faultOptions_;
  GraphPlan plan_;
};

}  // namespace

StudyEntry exportStudy() {
  return {"export", "Write what survives of a network in another format",
          "mikant:3,3 --dead-switches 13 --to graphml --out mikant.graphml",
          std::make_unique<Export>, StudyEntry::Output::Document};
}

}  // namespace fabricsim
