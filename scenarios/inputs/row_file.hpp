#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "fabricsim/base/table/table.hpp"
#include "fabricsim/topologies/topology.hpp"

// Tables whose columns are known beforehand, such as traces and schedules.

namespace fabricsim {

struct RowShape {
  struct Column {
    /// What a header may call it, as headingKey gives them.
    std::vector<std::string> names;
    /// Its cells then come with a decimal point and without groups, however the file has them.
    bool isNumber = false;
  };

  TableFormat format() const;

  /// In the order of a file without a header.
  std::vector<Column> columns;
  /// How many of the first columns must be there.
  std::size_t required;
  /// Throws an InputError for an unknown column that must not be passed over.
  std::function<void(const std::string& name)> checkUnknown = [](const std::string&) {};
  bool hasFractions = false;
};

inline const RowShape::Column sourceColumn{{"source", "src", "from"}};
inline const RowShape::Column destinationColumn{{"destination", "dst", "dest", "to", "target"}};

/// One text for each of the shape's columns; empty where the row has none.
using RowReader = std::function<void(const std::vector<std::string>& cells, int line)>;

/// Every InputError of these two, `read`'s too, gets the file's name.
void readTable(const std::filesystem::path& path, const TableFormat& format,
               const std::function<void(const Table&)>& read);
void readRows(const std::filesystem::path& path, const RowShape& shape, const RowReader& read);
/// Every InputError gets the line.
void readRows(const Table& table, const RowShape& shape, const RowReader& read);

/// Turns the "100.0" and "1e3" of spreadsheets into whole numbers.
std::string plainIfWhole(const std::string& text);
std::int64_t wholeNumber(std::string_view name, const std::string& text, std::int64_t least,
                         std::int64_t most);

inline constexpr std::int64_t lastCycleInFiles = 1'000'000'000'000;

/// A spreadsheet writes node 5 as "5.0", but a network file may have a node called "5.0".
NodeId nodeIn(const std::string& text, const Topology& topology);
SwitchId switchIn(const std::string& text, const Topology& topology);

}  // namespace fabricsim
