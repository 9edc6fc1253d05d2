#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "fabricsim/runner/trials/trial_file.hpp"

namespace fabricsim {

/// Where one run's trials are saved, and those that were saved before. It starts out with none,
/// and saving nothing.
class TrialStore {
 public:
  TrialStore() = default;
  TrialStore(const TrialStore&) = delete;
  TrialStore& operator=(const TrialStore&) = delete;
  /// Removes its file if that holds nothing.
  ~TrialStore();

  /// Saves to this file from now on. It goes on after what the file holds, which must be of the
  /// same study.
  void saveTo(TrialWriter writer, const TrialHeader& header);
  /// Takes a shard's results. No trial may be run after that.
  void addShard(const std::filesystem::path& path, const TrialIndex& index);

  const std::optional<Shard>& shard() const { return shard_; }

  bool merges() const { return merges_; }
  /// Of those from before this run.
  bool hasAny() const { return !entries_.empty(); }
  bool has(const std::string& key) const { return entries_.contains(key); }
  std::string read(const std::string& key) const;

  void checkMayRun(const std::string& key) const;
  void save(const std::string& key, std::string_view result);

  /// Marks a shard as whole.
  void endShard();
  /// Removes the file, unless it is a shard.
  void forget();
  /// Tells the user how to go on, if there is anything to go on from.
  void noteStop() const;

 private:
  struct Entry {
    std::size_t file;
    TrialIndex::Place place;
  };

  void addResults(const std::filesystem::path& path, const TrialIndex& index);

  std::optional<Shard> shard_;
  std::optional<TrialWriter> writer_;
  std::size_t savedCount_ = 0;
  bool ended_ = false;
  bool merges_ = false;
  std::vector<std::filesystem::path> paths_;
  std::unordered_map<std::string, Entry> entries_;
};

}  // namespace fabricsim
