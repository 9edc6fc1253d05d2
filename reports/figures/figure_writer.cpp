#include "fabricsim/reports/figures/figure_writer.hpp"

#include <algorithm>
#include <fstream>
#include <map>

#include <spdlog/spdlog.h>

#include "fabricsim/base/files.hpp"
#include "fabricsim/base/text.hpp"
#include "fabricsim/reports/figures/gnuplot_script.hpp"
#include "fabricsim/runner/workers/subprocess.hpp"

namespace fabricsim {

void FigureWriter::write(const Chart& chart, const std::string& name) {
  const std::string suffix = "-" + name;
  const std::string stem = place_.stem + suffix;
  Chart drawn = chart;
  drawn.title = chart.title.empty() ? usualTitle_ : chart.title;
  // LaTeX would read the name of the picture as code.
  if (chart.forLatex && std::ranges::any_of(stem, [](unsigned char letter) {
        return std::isalnum(letter) == 0 && letter != '-' && letter != '_' && letter != '.';
      })) {
    spdlog::warn(
        "'{}' is not written for LaTeX, which cannot read that file name; give a --name of "
        "letters, digits and hyphens",
        stem);
    drawn.forLatex = false;
  }
  writeFile(place_.file(suffix + ".csv"), chartCsv(chart));
  writeFile(place_.file(suffix + ".gp"), gnuplotScript(drawn, stem));
  removePictures(suffix, {"pdf", "svg", "png"});
  if (render({"gnuplot", "--default-settings", "./" + stem + ".gp"}, "gnuplot-nox")) {
    checkWhole(suffix, {"pdf", "svg", "png"});
    spdlog::info("wrote {}.{{pdf,svg,png,csv,gp}}{}", place_.file(suffix).string(),
                 drawn.forLatex ? fmt::format(" and {}-latex.{{tex,pdf}}", stem) : "");
  }
}

void FigureWriter::write(const Drawing& drawing, const std::string& suffix) {
  const std::string stem = "./" + place_.stem + suffix;
  writeFile(place_.file(suffix + "-links.csv"), drawing.csv);
  writeFile(place_.file(suffix + ".dot"), drawing.dot);
  removePictures(suffix, place_.drawingFormats);
  for (const std::string& format : place_.drawingFormats) {
    std::vector<std::string> command{"neato",       "-n2", "-T" + format,
                                     stem + ".dot", "-o",  fmt::format("{}.{}", stem, format)};
    if (format == "png") {
      command.emplace_back("-Gdpi=300");
    }
    if (!render(command, "graphviz")) {
      return;
    }
  }
  checkWhole(suffix, place_.drawingFormats);
  std::vector<std::string> endings = place_.drawingFormats;
  endings.emplace_back("dot");
  spdlog::info("wrote {0}.{{{1}}} and {0}-links.csv", place_.file(suffix).string(),
               join(endings, ","));
}

/// Should rendering fail, an earlier run's pictures must not pass for those of the new data.
void FigureWriter::removePictures(const std::string& suffix,
                                  const std::vector<std::string>& formats) const {
  for (const std::string& format : formats) {
    std::filesystem::remove(place_.file(fmt::format("{}.{}", suffix, format)));
  }
}

/// On a full disk, gnuplot leaves a part of a picture and reports success.
void FigureWriter::checkWhole(const std::string& suffix,
                              const std::vector<std::string>& formats) const {
  const std::map<std::string, std::string> lastMarks{
      {"pdf", "%%EOF"}, {"svg", "</svg>"}, {"png", "IEND"}};
  for (const std::string& format : formats) {
    const std::filesystem::path path = place_.file(fmt::format("{}.{}", suffix, format));
    std::string tail(16, ' ');
    std::ifstream(path, std::ios::binary)
        .seekg(-std::ssize(tail), std::ios::end)
        .read(tail.data(), std::ssize(tail));
    if (tail.find(lastMarks.at(format)) == std::string::npos) {
      removePictures(suffix, formats);
      throw std::runtime_error(
          fmt::format("cannot write all of {}; is the disk full?", path.string()));
    }
  }
}

bool FigureWriter::render(const std::vector<std::string>& command, const std::string& package) {
  if (runProgram(command, place_.folder)) {
    return true;
  }
  lackedProgram_ = true;
  spdlog::warn(
      "{} is not installed, so only a figure's CSV and source were written; install {}, then run "
      "'{}' in {}",
      command.front(), package, join(command, " "), place_.folder.string());
  return false;
}

}  // namespace fabricsim
