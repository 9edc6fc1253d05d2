#include "fabricsim/scenarios/studies/column_meanings.hpp"

#include <array>

#include <toml++/toml.h>

#include "fabricsim/base/text.hpp"

namespace fabricsim {

std::vector<ColumnTable> columnMeanings() {
  const auto nameAndText = std::to_array<std::pair<const char*, const char*>>({
#include "column_meanings.inc"
  });
  const toml::table file = toml::parse(std::string_view(nameAndText.front().second));
  const auto textOf = [](toml::node_view<const toml::node> node) {
    return node.value_or(std::string());
  };
  std::vector<ColumnTable> tables;
  for (const toml::node& node : *file["tables"].as_array()) {
    const toml::node_view entry(node);
    ColumnTable table{.file = textOf(entry["file"]), .about = textOf(entry["about"])};
    for (std::size_t index = 0; entry["commands"][index]; ++index) {
      table.commands.push_back(textOf(entry["commands"][index]));
    }
    for (std::size_t index = 0; const auto column = entry["columns"][index]; ++index) {
      table.columns.push_back({split(textOf(column[0]), ' '), textOf(column[1])});
    }
    tables.push_back(std::move(table));
  }
  return tables;
}

}  // namespace fabricsim
