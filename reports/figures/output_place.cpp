#include "fabricsim/reports/figures/output_place.hpp"

#include <algorithm>
#include <regex>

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

std::vector<std::filesystem::path> OutputPlace::filesEnding(
    const std::vector<std::string>& suffixes) const {
  std::vector<std::filesystem::path> files = filesIn(folder);
  std::erase_if(files, [&](const std::filesystem::path& file) {
    // An experiment numbers the files of each of its runs.
    static const std::regex runNumber("^-run[0-9]+");
    std::string name = file.stem();
    if (name.starts_with(stem)) {
      name = stem + std::regex_replace(name.substr(stem.size()), runNumber, "");
    }
    const std::vector<std::string> kinds{".csv", ".gp", ".dot", ".pdf", ".svg", ".png", ".tex"};
    const auto isOurs = [&](const std::string& suffix) {
      const std::string start = stem + "-" + suffix;
      return name == start || name == start + "-latex" ||
             (name.starts_with(start) &&
              toInteger(replaceAll(name.substr(start.size()), "-links", "")));
    };
    return std::ranges::count(kinds, file.extension().string()) == 0 ||
           std::ranges::none_of(suffixes, isOurs);
  });
  return files;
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
