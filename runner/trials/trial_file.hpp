#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "fabricsim/runner/trials/shard.hpp"
#include "fabricsim/runner/workers/descriptor.hpp"

// A file of finished trials. It only ever grows by whole records, each with a checksum, so
// whatever stops a run can spoil only the last one.

namespace fabricsim {

inline constexpr std::string_view trialFileEnding = ".trials";

/// Which run the trials are of.
struct TrialHeader {
  std::string name;
  std::optional<Shard> shard;
  /// Its place among the scenarios of one call.
  std::uint32_t position = 0;
  std::string build;
  /// Every setting.
  std::string scenario;
};

/// What a file holds, up to its first damaged record.
struct TrialIndex {
  struct Place {
    std::uint64_t start;
    std::uint64_t size;
  };

  /// None if the file was cut off before it.
  std::optional<TrialHeader> header;
  std::unordered_map<std::string, Place> results;
  /// Whether it is a shard that has run to its end.
  bool ended = false;
  std::uint64_t soundBytes = 0;
};

bool startsLikeTrialFile(const std::filesystem::path& path);

/// Throws an InputError for a file of another kind, or of a later format.
TrialIndex readTrialIndex(const std::filesystem::path& path, std::size_t maxResults = SIZE_MAX);

std::string readResult(const std::filesystem::path& path, TrialIndex::Place place);

/// Every method throws a std::system_error if it cannot write.
class TrialWriter {
 public:
  /// Makes the file if need be. Throws an InputError if another process is writing it.
  explicit TrialWriter(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }

  void startAnew(const TrialHeader& header);
  void continueAfter(std::uint64_t soundBytes);
  /// The key is one word.
  void add(std::string_view key, std::string_view result);
  void end();

 private:
  void check(bool succeeded) const;

  std::filesystem::path path_;
  Descriptor file_;
};

}  // namespace fabricsim
