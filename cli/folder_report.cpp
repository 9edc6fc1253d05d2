#include "fabricsim/cli/folder_report.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "fabricsim/base/delimiter.hpp"
#include "fabricsim/base/files.hpp"
#include "fabricsim/reports/figures/chart_kind.hpp"
#include "fabricsim/reports/page/report_page.hpp"
#include "fabricsim/scenarios/inputs/scenario_file.hpp"

namespace fabricsim {
namespace {

// More would make the page slow to open.
constexpr std::size_t mostRowsShown = 1000;
constexpr std::size_t mostFiguresShown = 24;
constexpr std::size_t mostBytesShown = 4 << 20;

void addTable(const std::filesystem::path& csv, ReportSection& section) {
  std::string text = firstBytes(csv, mostBytesShown);
  const bool isCut = text.size() == mostBytesShown;
  // A spreadsheet may have saved it since.
  const char delimiter = delimiterOf(text.substr(0, text.find_first_of("\r\n")), Blanks::AreText);
  std::vector<CsvRecord> records =
      parseCsv(isCut ? text.substr(0, text.rfind('\n')) : text, delimiter);
  for (CsvRecord& record : records) {
    if (!section.table.empty() && record.fields.size() != section.table.front().size()) {
      throw InputError("line {} does not match the header", record.line);
    }
    section.table.push_back(std::move(record.fields));
  }
  if (isCut || section.table.size() > mostRowsShown + 1) {
    section.table.resize(std::min(section.table.size(), mostRowsShown + 1));
    section.notes.push_back(fmt::format("These are the first {} rows of {}.",
                                        section.table.size() - 1, csv.filename().string()));
  }
}

ReportSection sectionNamed(const std::string& name, const std::filesystem::path& folder) {
  ReportSection section{name};
  try {
    const ScenarioFile scenario(folder / (name + std::string(repeatEnding)));
    const Provenance& provenance = scenario.provenance();
    section = {name, scenario.study(), provenance.version, provenance.command};
    section.notes = provenance.notes;
    for (const ScenarioFile::Setting& setting : scenario.settings()) {
      section.settings.emplace_back(setting.key, join(setting.texts, " "));
    }
    addTable(folder / (name + ".csv"), section);
  } catch (const InputError& error) {
    section.table.clear();
    section.notes.push_back(fmt::format("Its files have changed since the run: {}", error.what()));
  }
  return section;
}

void addFigure(const std::filesystem::path& path, ReportSection& section) {
  std::string svg = firstBytes(path, mostBytesShown);
  if (svg.size() == mostBytesShown || section.figures.size() == mostFiguresShown) {
    section.notes.push_back(fmt::format("{} is left out, for its size.", path.filename().string()));
  } else {
    section.figures.push_back({path.stem(), std::move(svg)});
  }
}

}  // namespace

void writeFolderReport(const std::filesystem::path& folder, const Catalog& catalog) {
  const std::filesystem::path path = folder / "report.html";
  if (!reportPageStart.starts_with(firstBytes(path, reportPageStart.size()))) {
    spdlog::warn("{} is not a report of ours, so it is kept and none is written", path.string());
    return;
  }
  std::vector<std::filesystem::path> files = filesIn(folder);
  std::vector<ReportSection> sections;
  for (const std::filesystem::path& file : files) {
    if (const std::string name = file.filename(); name.ends_with(repeatEnding)) {
      sections.push_back(sectionNamed(name.substr(0, name.size() - repeatEnding.size()), folder));
    }
  }
  // A study's main figure comes first.
  std::ranges::stable_sort(files, {},
                           [kinds = chartsOf(catalog.studies)](const std::filesystem::path& file) {
                             const auto ends = [&](const ChartKind& kind) {
                               return file.stem().string().ends_with("-" + kind.name);
                             };
                             return std::ranges::find_if(kinds, ends) - kinds.begin();
                           });
  for (const std::filesystem::path& file : files) {
    const auto claim = [&](const ReportSection& section) {
      return (file.stem().string() + "-").starts_with(section.name + "-") ? section.name.size() : 0;
    };
    const auto owner = std::ranges::max_element(sections, {}, claim);
    if (file.extension() == ".svg" && owner != sections.end() && claim(*owner) > 0) {
      addFigure(file, *owner);
    }
  }
  writeFile(path, reportPage(sections));
  spdlog::info("wrote {}", path.string());
}

}  // namespace fabricsim
