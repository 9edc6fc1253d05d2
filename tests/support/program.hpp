#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

// Runs the built program as a user's shell would.

namespace fabricsim {

/// A new empty folder, removed with its content at the end.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }
  void write(const std::string& name, const std::string& content) const;
  std::string read(const std::string& name) const;
  bool has(const std::string& name) const { return std::filesystem::exists(path_ / name); }

 private:
  std::filesystem::path path_;
};

struct ProgramRun {
  /// 128 and more stand for a signal.
  int status = 0;
  std::string out;
  std::string err;
  /// Of all the processes together.
  double cpuSeconds = 0;
  /// Of the largest process.
  double peakMegabytes = 0;
};

std::string programPath();
std::filesystem::path sourceFolder();

/// Runs a bash script in `folder`. In it, $fabricsim is the program.
ProgramRun runScript(const std::string& script, const ScratchFolder& folder = {});
ProgramRun runFabricsim(const std::string& arguments, const ScratchFolder& folder = {});

/// One row of CSV.
struct Result {
  const std::string& text(const std::string& column) const { return fields.at(column); }
  double operator[](const std::string& column) const { return std::stod(text(column)); }

  std::map<std::string, std::string> fields;
};

using Results = std::vector<Result>;

Results parseResults(const std::string& csv);
/// Throws if the program fails.
Results resultsOf(const std::string& arguments, const ScratchFolder& folder = {});

}  // namespace fabricsim
