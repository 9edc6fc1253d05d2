#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "fabricsim/base/options.hpp"
#include "fabricsim/reports/figures/chart_kind.hpp"
#include "fabricsim/reports/figures/output_place.hpp"

namespace fabricsim {

struct Catalog;
class FigureWriter;
class Report;
class TrialRunner;

/// What a study runs with.
struct StudyContext {
  Report& report;
  /// Null unless there is an output folder.
  FigureWriter* figures;
  TrialRunner& trials;
  /// Whether a row is printed as its explanation in words, so that one is worth writing.
  bool wantsExplanations;
};

/// One command of the program, which is also a `study` of a scenario.
class Study {
 public:
  virtual ~Study() = default;

  /// Comes first, for a study whose options depend on what is registered.
  virtual void useCatalog(const Catalog& /*catalog*/) {}
  virtual void declare(OptionSet& options) = 0;
  /// Throws an InputError for whatever is wrong with the options, so that `run` need not. It reads
  /// every input file, does no long work, and checks what it can before it builds a network.
  virtual void prepare(const Catalog& catalog) = 0;
  virtual void run(const StudyContext& context) = 0;

  /// Whether its trials are worth saving, for a run that is resumed or cut into shards.
  virtual bool savesTrials() const { return false; }
  /// Whether the options ask for files that only an output folder can take.
  virtual bool writesFiles() const { return false; }
  /// All that `run` may write, apart from its rows and their charts. It is asked after `prepare`,
  /// so that a run that would destroy a file is refused before it starts.
  virtual FileNames fileNames(const OutputPlace& /*place*/) const { return {}; }
  /// For a document that the user gives only a folder for.
  virtual std::string fileEnding() const { return ""; }
  /// The name that its files get if the user gives none; empty for the command's.
  virtual std::string fileStem() const { return ""; }
};

struct StudyEntry {
  enum class Output {
    Rows,      ///< --out is an optional folder
    Figures,   ///< --out is a folder, by default the present one
    Drawing,   ///< --out is a file
    Document,  ///< --out is an optional file
  };

  std::string name;
  std::string help;
  /// What follows the command's name.
  std::string example;
  std::function<std::unique_ptr<Study>()> make;
  Output output = Output::Rows;
  /// They are drawn into --out, and `plot` draws them again.
  std::vector<ChartKind> charts;
  /// Those that it draws itself, without options. `plot` draws them again too.
  std::vector<ChartKind> furtherCharts;
};

}  // namespace fabricsim
