#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace fabricsim {

/// Where each value stands in a row of an edge list.
struct EdgeColumns {
  static constexpr std::size_t none = SIZE_MAX;

  /// Nothing if the cells are no header.
  static std::optional<EdgeColumns> ofHeader(const std::vector<std::string>& cells);
  bool reads(std::size_t column) const;

  std::size_t from = 0;
  std::size_t to = 1;
  std::size_t weight = 2;
  std::size_t latency = none;
  std::size_t count = 3;
  /// A cabling sheet's ports at `from` and at `to`.
  std::vector<std::size_t> ports;
  /// The columns of speeds, rates and times, with their names.
  std::map<std::size_t, std::string> figures;
};

/// Throws an InputError for a row such as "target,latency", below which latencies would be read as
/// switches.
void rejectHalfHeader(const std::vector<std::string>& cells);

}  // namespace fabricsim
