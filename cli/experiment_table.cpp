#include "fabricsim/cli/experiment_table.hpp"

#include <algorithm>
#include <iostream>

namespace fabricsim {
namespace {

Cell cellOfSetting(const std::string& text) {
  if (const std::optional<std::int64_t> integer = toInteger(text)) {
    return *integer;
  }
  return toReal(text) ? Cell(toReal(text)) : Cell(text);
}

}  // namespace

ExperimentTable::ExperimentTable(const std::vector<Variations::Setting>& settings)
    : Printer(std::cout) {
  for (const Variations::Setting& setting : settings) {
    columns_.push_back(replaceAll(setting.name, "-", "_"));
  }
}

void ExperimentTable::start(const Variations::Combination& combination, std::string title) {
  settings_.clear();
  for (const std::string& value : combination) {
    settings_.push_back({columns_[settings_.size()], cellOfSetting(value)});
  }
  title_ = std::move(title);
  ++runs_;
}

void ExperimentTable::add(const Row& row, std::string_view explanation) {
  Row full = row;
  std::ptrdiff_t place =
      std::ranges::find_if(full,
                           [](const Field& field) {
                             return field.column != "topology" && field.column != "router";
                           }) -
      full.begin();
  for (const Field& setting : settings_) {
    if (const auto own = std::ranges::find(full, setting.column, &Field::column);
        own != full.end()) {
      own->rank = Field::Rank::Main;
    } else {
      full.insert(full.begin() + place++, setting);
    }
  }
  full.push_back({"varied", join(columns_, " "), Field::Rank::Detail});
  full.push_back({"run", runs_, Field::Rank::Detail});

  auto next = header_.begin();
  for (const Field& field : full) {
    const auto known = std::ranges::find(header_, field.column, &Field::column);
    next = known != header_.end() ? known : header_.insert(next, {field.column, {}, field.rank});
    next->rank = std::min(next->rank, field.rank);
    ++next;
  }
  rows_.emplace_back(std::move(full),
                     explanation.empty() ? "" : fmt::format("With {}:\n{}", title_, explanation));
}

void ExperimentTable::endStudy(const std::vector<std::string>& footnotes) {
  for (const std::string& text : footnotes) {
    const auto known = std::ranges::find(footnotes_, text, &Footnote::text);
    (known != footnotes_.end() ? *known : footnotes_.emplace_back(Footnote{text}))
        .titles.push_back(title_);
  }
}

void ExperimentTable::giveTo(Report& report) const {
  if (sideBySide_) {
    report.showSideBySide();
  }
  for (const auto& [fields, explanation] : rows_) {
    Row row = header_;
    for (const Field& field : fields) {
      std::ranges::find(row, field.column, &Field::column)->cell = field.cell;
    }
    report.add(row, explanation);
  }
  for (const auto& [text, titles] : footnotes_) {
    report.addFootnote(
        titles.size() >= runs_ ? text : fmt::format("With {}: {}", join(titles, "; "), text));
  }
}

}  // namespace fabricsim
