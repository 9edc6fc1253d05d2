#include <optional>

#include <spdlog/spdlog.h>

#include "fabricsim/faults/survivors.hpp"
#include "fabricsim/reports/figures/figure_writer.hpp"
#include "fabricsim/reports/tables/report.hpp"
#include "fabricsim/scenarios/options/common_options.hpp"
#include "fabricsim/scenarios/studies/built_in.hpp"
#include "fabricsim/scenarios/studies/export/simgrid_platform.hpp"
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
    options.add("router", "For SimGrid: the router whose paths the platform carries; else optimal",
                routerName_, optionally(anyText("NAME")));
    platformSettings_.declare(options);
  }

  void prepare(const Catalog& catalog) override {
    const TopologyPointer topology = networks_.parseOne(catalog);
    faultOptions_.named.checkIds(*topology);
    const RouterEntry* router = nullptr;
    if (chosen_ == simGrid) {
      router = &findRouter(catalog.routers, routerName_.value_or("optimal"), *topology);
      SimGridPlatform::checkSize(*topology);
    } else if (routerName_ || platformSettings_ != PlatformSettings()) {
      throw InputError(
          "--router, --bandwidth, --latency, --host-speed and --lost-pairs are for a SimGrid "
          "platform; add --to simgrid, or leave them out");
    }
    faults_ = faultOptions_.applyTo(network_.emplace(topology));
    plan_ = survivingPlan(*faults_);
    if (plan_.nodes.empty()) {
      throw InputError("no node of {} survives these faults, so there is nothing to write",
                       plan_.name);
    }
    if (router != nullptr) {
      platform_.emplace(router->navigator(*faults_, routerStream(faultOptions_.seed)),
                        platformSettings_);
    }
  }

  std::string fileEnding() const override {
    return chosen_ == simGrid ? ".xml" : "." + writers().show(chosen_.value_or(writeGraphMl));
  }

  void run(const StudyContext& context) override {
    if (platform_) {
      warnOfPlatformLosses();
      writePlatform(context);
      return;
    }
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

  /// A platform takes more than a plan, so it has no such writer.
  static constexpr Writer simGrid = nullptr;

  static ValueKind<Writer> writers() {
    return oneOf<Writer>({{"edges", writeEdgeList},
                          {"anynet", writeAnynet},
                          {"graphml", writeGraphMl},
                          {"dot", writeDot},
                          {"simgrid", simGrid}});
  }

  Writer writerFor(const std::string& fileName) const {
    for (const Writer writer : {writeEdgeList, writeAnynet, writeDot}) {
      if (!chosen_ && fileName.ends_with("." + writers().show(writer))) {
        return writer;
      }
    }
    return chosen_.value_or(writeGraphMl);
  }

  void warnOfPlatformLosses() const {
    std::vector<std::string> dropped;
    for (const NodeId node : platform_->droppedNodes()) {
      dropped.push_back(network_->topology().nameOf(node));
    }
    if (!dropped.empty()) {
      spdlog::warn("{} of {} live nodes are left out, so that the router loses no pair: {}",
                   dropped.size(), plan_.nodes.size(), join(dropped, " "));
    }
    if (platform_->omitsRoutes()) {
      spdlog::warn(
          "a platform has one route for each pair, so it carries only the one that this router "
          "takes first in an empty network");
    }
  }

  void writePlatform(const StudyContext& context) {
    if (context.figures == nullptr) {
      platform_->writeXml([&](std::string_view text) { context.report.addVerbatim(text); });
      return;
    }
    const OutputPlace& place = context.figures->place();
    const std::filesystem::path path = place.file(place.ending);
    std::filesystem::path hostfile = path;
    hostfile.replace_extension(path.extension() == ".xml" ? "" : path.extension()) += ".hostfile";
    OutputFile file(path);
    platform_->writeXml([&](std::string_view text) { file.write(text); });
    writeFile(hostfile, platform_->hostfile());
    file.commit();
    spdlog::info(
        "wrote {0} and {1}; run a program with: smpirun -np {2} -platform {0} -hostfile {1} "
        "PROGRAM",
        path.string(), hostfile.string(), platform_->hosts().size());
  }

  NetworkOptions networks_;
  std::optional<Writer> chosen_;
  SingleFaultSetOptions faultOptions_;
  std::optional<std::string> routerName_;
  PlatformSettings platformSettings_;

  std::optional<Network> network_;
  std::optional<FaultSet> faults_;
  GraphPlan plan_;
  std::optional<SimGridPlatform> platform_;
};

}  // namespace

StudyEntry exportStudy() {
  return {"export", "Write what survives of a network in another format, or for smpirun",
          "mikant:3,3 --dead-switches 13 --to graphml --out mikant.graphml",
          std::make_unique<Export>, StudyEntry::Output::Document};
}

}  // namespace fabricsim
