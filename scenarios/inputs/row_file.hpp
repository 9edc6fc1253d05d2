#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "fabricsim/topologies/topology.hpp"

// Files of rows that users write themselves: traces and schedules.

namespace fabricsim {

struct RowShape {
  /// The names that each column may have in a header, in the order of a file without one.
  std::vector<std::vector<std::string>> columns;
  /// How many of the first columns must be there.
  std::size_t required;
  /// Throws an InputError for an unknown column that must not be passed over.
  std::function<void(const std::string& name)> checkUnknown = [](const std::string&) {};
};

/// One text for each of the shape's columns; empty where the row has none.
using RowReader = std::function<void(const std::vector<std::string>& cells, int line)>;

/// Finds the delimiter and the header, and passes over titles and comments. Every InputError,
/// `read`'s too, gets the file's name and the line.
void readRows(const std::filesystem::path& path, const RowShape& shape, const RowReader& read);

/// Turns the "100.0" and "1e3" of spreadsheets into whole numbers, but not "1.000", which may be a
/// thousand.
std::string plainIfWhole(const std::string& text);

std::int64_t wholeNumber(std::string_view name, const std::string& text, std::int64_t least,
                         std::int64_t most);

inline constexpr std::int64_t lastCycleInFiles = 1'000'000'000'000;

/// A spreadsheet writes node 5 as "5.0", but a network file may have a node called "5.0".
NodeId nodeIn(const std::string& text, const Topology& topology);
SwitchId switchIn(const std::string& text, const Topology& topology);

}  // namespace fabricsim
