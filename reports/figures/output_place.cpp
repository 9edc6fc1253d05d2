#include "fabricsim/reports/figures/output_place.hpp"

#include <algorithm>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/files.hpp"
#include "fabricsim/base/text.hpp"

namespace fabricsim {

void OutputPlace::check() const {
  constexpr std::size_t longest = 200;
  const auto unfit = [](unsigned char letter) { return letter == '/' || letter < ' '; };
  if (stem.empty() || stem.size() > longest || std::ranges::any_of(stem, unfit)) {
    throw InputError(
        "'{}' cannot start a file name; give a --name of 1 to {} bytes, without '/' or control "
        "characters",
        stem, longest);
  }
  checkWritable(folder);
}

std::string OutputPlace::chartSuffix(const std::string& chart) const {
  return "-" + chart + (std::ranges::count(studies, name("-" + chart)) > 0 ? "-figure" : "");
}

FileNames OutputPlace::chartFiles(const std::string& chart) const {
  FileNames names;
  for (const char* kind : {".csv", ".gp", ".pdf", ".svg", ".png", "-latex.tex", "-latex.pdf"}) {
    names.push_back(name(chartSuffix(chart) + kind));
  }
  return names;
}

FileNames OutputPlace::drawingFiles(const std::string& suffix) const {
  FileNames names{name(suffix + ".dot"), name(suffix + "-links.csv")};
  for (const std::string& format : drawingFormats) {
    names.push_back(name(fmt::format("{}.{}", suffix, format)));
  }
  return names;
}

OutputPlace placeOfDrawing(const std::filesystem::path& file) {
  OutputPlace place{file.has_parent_path() ? file.parent_path() : ".", file.stem()};
  const std::string ending = canonicalName(file.extension().string());
  if (ending == ".dot") {
    place.drawingFormats.clear();
  } else if (!ending.empty()) {
    std::vector<std::string> endings = place.drawingFormats;
    if (std::ranges::find(endings, ending.substr(1)) == endings.end()) {
      endings.emplace_back("dot");
      throw InputError("out: {}", unknownNameMessage("file ending", ending.substr(1), endings));
    }
    place.drawingFormats = {ending.substr(1)};
  }
  return place;
}

}  // namespace fabricsim
