#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fabricsim {

inline constexpr std::string_view formatsRead =
    "the formats that are read are edge lists, Graph Golf lists, adjacency lists (with "
    "--file-format adjacency), BookSim anynet, GraphML, DOT, GML, the topologies of Slurm, ns-3 "
    "and htsim, and the output of ibnetdiscover and iblinkinfo";

/// The top of a text, in which the signs of its format stand.
class TopLines {
 public:
  explicit TopLines(std::string_view text);

  /// The number of the first line whose start fits that regular expression, in any case.
  std::optional<int> firstWith(const char* sign) const;

 private:
  std::vector<std::pair<int, std::string>> lines_;
};

/// Throws an InputError that names the format, if the text has the signs of one that is not read.
void rejectOtherFormats(std::string_view text);

/// The same for that one format.
void rejectBooksimConfig(std::string_view text);

}  // namespace fabricsim
