#include "fabricsim/scenarios/figures/output_place.hpp"

#include <algorithm>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"
#include "fabricsim/scenarios/report/files.hpp"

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

std::vector<std::string> OutputPlace::leftOvers(const std::vector<std::string>& figures,
                                                std::filesystem::file_time_type since) const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().stem();
    const auto isOurs = [&](const std::string& figure) {
      const std::string start = stem + "-" + figure;
      return name.starts_with(start) && (name == start || toInteger(name.substr(start.size())));
    };
    if (std::ranges::any_of(figures, isOurs) && entry.last_write_time() < since) {
      names.push_back(entry.path().filename());
    }
  }
  std::ranges::sort(names);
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
