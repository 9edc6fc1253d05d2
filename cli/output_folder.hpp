#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>

#include "fabricsim/base/input_log.hpp"
#include "fabricsim/cli/ledger.hpp"
#include "fabricsim/runner/workers/descriptor.hpp"

namespace fabricsim {

/// The one door for the files that we write. A run writes them in a hidden folder of drafts, and
/// they take their names only once all are whole. It never replaces an input. Unless it is told to
/// overwrite, it replaces only what its ledger shows to be its own and unedited.
class OutputFolder {
 public:
  /// Runs of one name replace each other's files only if they have the same role. Results also
  /// replace Figures, which were drawn from results elsewhere.
  enum class Role { Results, Figures, Drawing, Document, Page };

  struct Writer {
    std::string name;
    Role role;
    bool overwrites;
  };

  /// It changes nothing. `inputs` must outlive it.
  OutputFolder(std::filesystem::path folder, Writer writer, const InputLog& inputs);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  /// Removes the drafts that are left.
  ~OutputFolder();

  /// Why that file must not be written, and what to do about it.
  std::optional<std::string> objectionTo(const std::string& file) const;
  /// Throws an InputError for the first objection.
  void check(const std::set<std::string>& files) const;
  /// Whether the file has the content that it had when the last run ended.
  bool isUnedited(const std::string& file) const;
  /// Leaves an input in place of the draft of that name.
  void keep(const std::string& file) { kept_.insert(file); }

  /// Shuts out other runs of this name, and gives the empty folder for the drafts.
  std::filesystem::path open();
  /// Moves all drafts into place, or throws an InputError and moves none. It then removes those of
  /// its own unedited files that are outdated, and that no draft has replaced.
  void commit(const std::function<bool(const std::string& file)>& isOutdated);

 private:
  /// The entry of the file's present content, or null.
  const Ledger::Entry* entryOf(const std::string& file) const;
  bool isOwn(const std::string& file) const;
  bool isOfAnotherStudy(const std::string& file) const;
  void save(const Ledger& ledger) const;
  std::filesystem::path hidden(const std::string& ending) const;

  std::filesystem::path folder_;
  Writer writer_;
  const InputLog& inputs_;
  Ledger ledger_;
  std::set<std::string> kept_;
  std::optional<Descriptor> lock_;
};

}  // namespace fabricsim
