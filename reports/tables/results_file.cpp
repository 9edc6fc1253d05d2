#include "fabricsim/reports/tables/results_file.hpp"

#include <algorithm>

#include "fabricsim/base/delimiter.hpp"
#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"
#include "fabricsim/base/text_file.hpp"
#include "fabricsim/base/value_kinds.hpp"
#include "fabricsim/topologies/files/other_formats.hpp"

namespace fabricsim {
namespace {

constexpr std::uintmax_t mostResultsBytes = 64 << 20;

std::string canonicalColumn(std::string_view name) {
  return replaceAll(canonicalName(name), " ", "-");
}

/// Whether the text is a number whose comma cannot be one that groups thousands.
bool provesDecimalComma(std::string_view text) {
  text = trim(text.substr(0, text.find('%')));
  const std::size_t comma = text.find(',');
  return comma != std::string_view::npos && toReal(replaceAll(std::string(text), ",", ".")) &&
         (text.size() - comma != 4 || text.starts_with("0,"));
}

}  // namespace

ResultsFile::ResultsFile(const std::filesystem::path& path, std::vector<std::string> knownColumns)
    : name_(path.string()) {
  knownColumns.emplace_back(columns::topology);
  const std::string content = readTextFile(path, mostResultsBytes);
  withErrorPlace(name_, [&] { findHeader(content, knownColumns); });
  for (CsvRecord& record : records_) {
    while (record.fields.size() > columns_.size() && record.fields.back().empty()) {
      record.fields.pop_back();
    }
    if (record.fields.size() != columns_.size()) {
      reject(record, fmt::format("it has {} fields, and the header has {}", record.fields.size(),
                                 columns_.size()));
    }
  }
  findDecimalMark();
}

void ResultsFile::findHeader(std::string_view content,
                             const std::vector<std::string>& knownColumns) {
  const auto isHeader = [&](const CsvRecord& record) {
    return record.fields.size() > 1 &&
           std::ranges::find_first_of(record.fields, knownColumns, {}, canonicalColumn,
                                      canonicalColumn) != record.fields.end();
  };
  records_ = parseCsv(content, delimiterOf(content, Blanks::AreText, isHeader));
  const auto header = std::ranges::find_if(records_, isHeader);
  if (header == records_.end()) {
    rejectBooksimConfig(content);
    throw InputError(
        "no header row has a '{}' column; give the CSV of a study's results, not a figure's own",
        columns::topology.name);
  }
  for (const std::string& field : header->fields) {
    if (!field.empty() && has(field)) {
      throw InputError("line {}: the column '{}' is there twice; keep one", header->line, field);
    }
    columns_.push_back(canonicalColumn(field));
  }
  while (columns_.back().empty()) {
    columns_.pop_back();
  }
  // Files joined end to end repeat their header.
  const std::vector<std::string> headerFields = header->fields;
  records_.erase(records_.begin(), header);
  std::erase_if(records_, [&](const CsvRecord& record) { return record.fields == headerFields; });
  if (records_.empty()) {
    throw InputError("there are no rows below the header");
  }
}

void ResultsFile::findDecimalMark() {
  for (const CsvRecord& record : records_) {
    if (std::ranges::any_of(record.fields, provesDecimalComma)) {
      decimalMark_ = ',';
    }
  }
}

bool ResultsFile::has(std::string_view column) const {
  return !column.empty() && std::ranges::count(columns_, canonicalColumn(column)) > 0;
}

const std::string& ResultsFile::cell(const CsvRecord& record, std::string_view column) const {
  const auto position = std::ranges::find(columns_, canonicalColumn(column));
  if (position == columns_.end()) {
    const std::optional<std::string> nearest = nearestName(column, columnNames());
    throw InputError("{}: the column '{}' is missing{}", name_, column,
                     nearest ? fmt::format("; the nearest that it has is '{}'", *nearest) : "");
  }
  return record.fields[position - columns_.begin()];
}

const std::string& ResultsFile::text(const CsvRecord& record, std::string_view column) const {
  const std::string& found = cell(record, column);
  if (found.empty()) {
    reject(record, fmt::format("{} is empty", column));
  }
  return found;
}

std::optional<double> ResultsFile::maybeNumber(const CsvRecord& record, std::string_view column,
                                               double most) const {
  if (!has(column) || cell(record, column).empty()) {
    return std::nullopt;
  }
  return number(record, column, most);
}

double ResultsFile::number(const CsvRecord& record, std::string_view column, double most) const {
  const std::string& written = text(record, column);
  const bool inPercent = written.ends_with('%');
  const std::string digits = written.substr(0, written.size() - (inPercent ? 1 : 0));
  const std::optional<double> parsed = toReal(replaceAll(digits, ",", "."));
  if (!parsed || written.find(decimalMark_ == '.' ? ',' : '.') != std::string::npos) {
    reject(record, fmt::format("{} is '{}', which is not a plain number with this file's decimal "
                               "mark '{}'; save numbers without units or thousands separators",
                               column, written, decimalMark_));
  }
  const double value = inPercent ? *parsed / 100 : *parsed;
  if (value < 0 || value > most) {
    reject(record, fmt::format("{} is {}, which is {}", column, written,
                               value < 0 ? "negative" : fmt::format("above {}", most)));
  }
  return value;
}

std::optional<bool> ResultsFile::read(const CsvRecord& record, TruthColumn column) const {
  if (!has(column) || cell(record, column).empty()) {
    return std::nullopt;
  }
  return withErrorPlace(fmt::format("{}: line {}: {}", name_, record.line, column.name),
                        [&] { return truthValue().parse(cell(record, column)); });
}

void ResultsFile::reject(const CsvRecord& record, std::string_view cause) const {
  throw InputError("{}: line {}: {}", name_, record.line, cause);
}

std::vector<std::string> ResultsFile::columnNames() const {
  std::vector<std::string> names(columns_.size());
  std::ranges::transform(columns_, names.begin(),
                         [](const std::string& name) { return replaceAll(name, "-", "_"); });
  return names;
}

std::vector<std::string> ResultsFile::variedColumns() const {
  std::vector<std::string> names;
  for (const CsvRecord& record : records_) {
    for (const std::string& name :
         split(has(columns::varied) ? cell(record, columns::varied) : "", ' ')) {
      if (has(name) && std::ranges::count(names, name) == 0) {
        names.push_back(name);
      }
    }
  }
  return names;
}

ResultsFile ResultsFile::filtered(const std::function<bool(const CsvRecord&)>& passes) const {
  ResultsFile part = *this;
  std::erase_if(part.records_, std::not_fn(passes));
  return part;
}

void ResultsFile::setColumn(std::string_view column,
                            const std::function<std::string(const CsvRecord&)>& textOf) {
  const auto position = static_cast<std::size_t>(
      std::ranges::find(columns_, canonicalColumn(column)) - columns_.begin());
  for (CsvRecord& record : records_) {
    std::string text = textOf(record);
    record.fields.resize(std::max(record.fields.size(), position + 1));
    record.fields[position] = std::move(text);
  }
  if (position == columns_.size()) {
    columns_.push_back(canonicalColumn(column));
  }
}

void ResultsFile::append(const ResultsFile& other) {
  if (other.decimalMark_ != decimalMark_) {
    throw InputError("{} and {} have different decimal marks; save both with the same", name_,
                     other.name_);
  }
  for (const std::string& column : other.columns_) {
    if (!has(column)) {
      setColumn(column, [](const CsvRecord& /*record*/) { return ""; });
    }
  }
  for (const CsvRecord& record : other.records_) {
    CsvRecord& added = records_.emplace_back(CsvRecord{record.line});
    for (const std::string& column : columns_) {
      added.fields.push_back(other.has(column) ? other.cell(record, column) : "");
    }
  }
  name_ += " and " + other.name_;
}

}  // namespace fabricsim
