#pragma once

#include <string>
#include <vector>

namespace fabricsim {

/// One table of columns.toml, which explains its form.
struct ColumnTable {
  struct Entry {
    std::vector<std::string> names;
    std::string meaning;
  };

  std::vector<std::string> commands;
  std::string file;
  std::string about;
  std::vector<Entry> columns;
};

std::vector<ColumnTable> columnMeanings();

}  // namespace fabricsim
