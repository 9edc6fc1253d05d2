#include "fabricsim/cli/run_record.hpp"

#include "fabricsim/base/checksum.hpp"
#include "fabricsim/base/files.hpp"
#include "fabricsim/cli/same_study.hpp"

namespace fabricsim {
namespace {

std::vector<std::string> checksumLines(const std::vector<InputFile>& files) {
  std::vector<std::string> lines(files.size());
  std::ranges::transform(files, lines.begin(), [](const InputFile& file) {
    return file.checksum + " " + file.path.filename().string();
  });
  return lines;
}

}  // namespace

RunRecord::RunRecord(const StudyEntry& entry, const StudySetup& setup, const InputLog& inputs)
    : entry_(entry), setup_(setup) {
  const std::vector<std::filesystem::path> named = filesNamedBy(setup.options());
  for (const std::filesystem::path& path : named) {
    // SimGrid loads an MPI program by itself, and a plug-in may do the like.
    if (std::error_code ignored;
        inputs.find(path) == nullptr && std::filesystem::is_regular_file(path, ignored)) {
      InputLog::note({path, checksumOfFile(path)});
    }
    if (const InputFile* file = inputs.find(path)) {
      inputs_.push_back(*file);
    }
  }
  std::ranges::copy_if(inputs.files(), std::back_inserter(inputs_), [&](const InputFile& file) {
    return std::ranges::count(named, file.path) == 0;
  });
}

std::optional<std::string> RunRecord::changedInput(
    const ScenarioFile& source, const std::vector<std::filesystem::path>& exempt) const {
  std::vector<InputFile> compared = inputs_;
  std::erase_if(compared,
                [&](const InputFile& file) { return std::ranges::count(exempt, file.path) > 0; });
  return fabricsim::changedInput(source.provenance().checksums, checksumLines(compared));
}

std::string RunRecord::text(std::vector<std::string> notes,
                            std::vector<std::string> mainColumns) const {
  return scenarioText(entry_.name, setup_.options(),
                      {FABRICSIM_VERSION, setup_.commandLine(), checksumLines(inputs_),
                       std::move(notes), std::move(mainColumns)});
}

std::vector<std::string> studiesIn(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  for (const std::filesystem::path& file : filesIn(folder)) {
    if (const std::string name = file.filename(); name.ends_with(repeatEnding)) {
      names.push_back(name.substr(0, name.size() - repeatEnding.size()));
    }
  }
  return names;
}

ScenarioFile readRecord(const std::filesystem::path& path) {
  return {path, firstBytes(path, ScenarioFile::maxBytes)};
}

}  // namespace fabricsim
