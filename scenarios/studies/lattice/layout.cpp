#include "fabricsim/reports/tables/report.hpp"
#include "fabricsim/scenarios/options/lattice_options.hpp"
#include "fabricsim/scenarios/options/network_options.hpp"
#include "fabricsim/scenarios/studies/built_in.hpp"

namespace fabricsim {
namespace {

class LayoutStudy final : public Study {
 public:
  void declare(OptionSet& options) override {
    options.addPositional("shape", "The lattice, in place of --lattice", words_, Option::never);
    lattice_.declare(options);
    options.add("nodes",
                "The number of nodes, for a machine whose shape does not matter; --on gives a "
                "network in its place",
                nodes_, optionally(integerIn<std::int64_t>(1, 1 << 30)));
    networks_.declareAs(options, "on");
    options.add("top", "How many layouts to list, best first", count_,
                integerIn<std::size_t>(1, 1000));
  }

  void prepare(const Catalog& catalog) override {
    if (words_.size() > 1) {
      throw InputError("layout takes one lattice, and {} are given; a network follows --on",
                       join(words_, " "));
    }
    if (!words_.empty()) {
      if (lattice_.lattice) {
        throw InputError("the lattice is given twice, as {} and as {}; keep one", words_.front(),
                         shapeText(*lattice_.lattice));
      }
      lattice_.lattice = withErrorPlace("lattice", [&] { return shapes().parse(words_.front()); });
      words_.clear();
    }
    const std::vector<LatticeRequest> wishes = lattice_.wishes();
    const MachineShape machine = machineOf(catalog);
    for (const LatticeRequest& request : wishes) {
      std::ranges::copy(plansFor(machine, request, count_), std::back_inserter(plans_));
      noteSmallerFolded(machine, request);
    }
  }

  void run(const StudyContext& context) override {
    for (const LatticePlan& plan : plans_) {
      Row row = planFields(plan);
      for (const auto& [column, part] : {std::pair("block_size", &Face::blockSize),
                                         {"stride", &Face::stride},
                                         {"num_blocks", &Face::numBlocks}}) {
        Cell::List values;
        for (int axis = 0; axis < plan.layout.dimension(); ++axis) {
          values.push_back(plan.layout.face(axis).*part);
        }
        row.push_back({column, values});
      }
      context.report.add(row);
    }
  }

 private:
  MachineShape machineOf(const Catalog& catalog) {
    if (!networks_.specs.empty()) {
      const TopologyPointer topology = networks_.parseOne(catalog);
      if (nodes_ && *nodes_ != topology->size().nodes) {
        throw InputError("nodes is {}, but {} has {}; give only one of --nodes and --on", *nodes_,
                         topology->name(), topology->size().nodes);
      }
      return MachineShape::of(*topology);
    }
    if (!nodes_ && !lattice_.grid) {
      throw InputError("no machine is given; add --nodes 64, or --on torus:4x4x4");
    }
    return {.nodes = nodes_ ? *nodes_ : volumeOf(*lattice_.grid, "node grid")};
  }

  std::vector<std::string> words_;
  LatticeOptions lattice_;
  std::optional<std::int64_t> nodes_;
  NetworkOptions networks_;
  std::size_t count_ = 1;
  std::vector<LatticePlan> plans_;
};

}  // namespace

StudyEntry layoutStudy() {
  return {"layout", "Find the node grid that gives a lattice the least surface",
          "32x32x32x64 --nodes 512 --top 3", std::make_unique<LayoutStudy>};
}

}  // namespace fabricsim
