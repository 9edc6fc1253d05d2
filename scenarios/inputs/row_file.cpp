#include "fabricsim/scenarios/inputs/row_file.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include <spdlog/spdlog.h>

#include "fabricsim/base/delimiter.hpp"
#include "fabricsim/base/text_file.hpp"
#include "fabricsim/base/value_kinds.hpp"

namespace fabricsim {
namespace {

constexpr std::uintmax_t mostBytes = 64 << 20;

/// A spreadsheet's "#DIV/0!" or "#N/A" is a broken value, not a comment.
bool isComment(const CsvRecord& record) {
  const std::string& first = record.fields.front();
  const bool looksLikeError = first.ends_with('!') || first.ends_with('?') || first == "#N/A";
  const bool brokenValue = first.find(' ') == std::string::npos && record.fields.size() > 1 &&
                           (toReal(record.fields[1]) || looksLikeError) && first.size() > 1 &&
                           !toReal(first.substr(1));
  return first.starts_with('#') && !brokenValue;
}

/// A header may be written as a comment.
std::vector<std::string> namesIn(const CsvRecord& record) {
  std::vector<std::string> names = record.fields;
  names.front().erase(0, names.front().find_first_not_of('#'));
  if (isComment(record) && trim(names.front()).empty()) {
    names.erase(names.begin());
  }
  return names;
}

bool holdsNumbers(const CsvRecord& record) {
  return !isComment(record) && record.fields.size() >= 3 &&
         std::ranges::any_of(record.fields,
                             [](const std::string& field) { return toReal(field).has_value(); });
}

/// Which field holds which of a shape's columns.
class Header {
 public:
  explicit Header(const RowShape& shape) : shape_(shape), width_(shape.columns.size()) {
    for (std::size_t column = 0; column < width_; ++column) {
      fields_.emplace_back(column);
    }
  }

  /// A comment is a header only if it holds nothing but names of columns.
  bool matches(const CsvRecord& record) const {
    if (toReal(record.fields.front())) {
      return false;
    }
    const std::vector<std::string> names = namesIn(record);
    const auto known = std::ranges::count_if(
        names, [&](const std::string& name) { return columnNamed(name).has_value(); });
    return known >= 2 && (!isComment(record) || known == std::ssize(names));
  }

  void read(const CsvRecord& record) {
    const std::vector<std::string> names = namesIn(record);
    width_ = names.size();
    fields_.assign(shape_.columns.size(), std::nullopt);
    for (std::size_t field = 0; field < names.size(); ++field) {
      if (const std::optional<std::size_t> column = columnNamed(names[field]); !column) {
        shape_.checkUnknown(names[field]);
        spdlog::warn("the column '{}' is ignored", names[field]);
      } else if (std::exchange(fields_[*column], field)) {
        throw InputError("the column '{}' is there twice", names[field]);
      }
    }
    if (std::count(fields_.begin(), fields_.begin() + required(), std::nullopt) > 0) {
      throw InputError("the header must name {}", usualNames(shape_.required));
    }
  }

  std::vector<std::string> cellsOf(const CsvRecord& record) const {
    const std::size_t least = **std::max_element(fields_.begin(), fields_.begin() + required()) + 1;
    if (record.fields.size() < least || record.fields.size() > width_) {
      throw InputError(
          "it has {} fields, where {} are expected, as in {}", record.fields.size(),
          least < width_ ? fmt::format("{} to {}", least, width_) : std::to_string(least),
          usualNames(shape_.columns.size()));
    }
    std::vector<std::string> cells;
    for (const std::optional<std::size_t>& field : fields_) {
      cells.push_back(field && *field < record.fields.size() ? record.fields[*field] : "");
    }
    return cells;
  }

  std::string usualNames(std::size_t count) const {
    std::vector<std::string> names;
    for (std::size_t column = 0; column < count; ++column) {
      names.push_back(shape_.columns[column].front());
    }
    return join(names, ",");
  }

 private:
  std::ptrdiff_t required() const { return static_cast<std::ptrdiff_t>(shape_.required); }

  std::optional<std::size_t> columnNamed(const std::string& name) const {
    for (std::size_t column = 0; column < shape_.columns.size(); ++column) {
      if (std::ranges::count(shape_.columns[column], canonicalName(name)) > 0) {
        return column;
      }
    }
    return std::nullopt;
  }

  const RowShape& shape_;
  std::size_t width_;
  std::vector<std::optional<std::size_t>> fields_;
};

template <typename Parse>
auto partIn(const std::string& text, const Topology& topology, Parse parse) {
  try {
    return parse(text);
  } catch (const InputError&) {
    const auto part = parse(plainIfWhole(text));
    if (const std::string name = topology.nameOf(part);
        toReal(name) && name != plainIfWhole(text)) {
      throw;
    }
    return part;
  }
}

}  // namespace

void readRows(const std::filesystem::path& path, const RowShape& shape, const RowReader& read) {
  const std::string text = readTextFile(path, mostBytes);
  withErrorPlace(path.string(), [&] {
    Header header(shape);
    const std::vector<CsvRecord> records =
        parseRows(text, delimiterOf(text, Blanks::MaySeparate, [&](const CsvRecord& record) {
                    return holdsNumbers(record) || (!isComment(record) && header.matches(record));
                  }));
    // What stands above a header is a title. Without a header, nothing may be passed over.
    const auto numbers = std::ranges::find_if(records, holdsNumbers);
    const auto first = std::find_if(
        records.begin(), numbers, [&](const CsvRecord& record) { return header.matches(record); });
    bool anyRow = false;
    for (auto record = first == numbers ? records.begin() : first; record != records.end();
         ++record) {
      withErrorPlace(fmt::format("line {}", record->line), [&] {
        if (header.matches(*record)) {
          header.read(*record);
        } else if (!isComment(*record)) {
          read(header.cellsOf(*record), record->line);
          anyRow = true;
        }
      });
    }
    if (!anyRow) {
      throw InputError("it holds no rows; write rows of {}", header.usualNames(shape.required));
    }
  });
}

std::string plainIfWhole(const std::string& text) {
  const std::optional<double> real = toReal(text);
  const bool whole =
      real && *real == std::floor(*real) && std::abs(*real) < 1e15 && !text.ends_with(".000");
  return whole ? std::to_string(static_cast<std::int64_t>(*real)) : text;
}

std::int64_t wholeNumber(std::string_view name, const std::string& text, std::int64_t least,
                         std::int64_t most) {
  return withErrorPlace(name, [&] { return parseInteger(plainIfWhole(text), least, most); });
}

NodeId nodeIn(const std::string& text, const Topology& topology) {
  return partIn(text, topology, [&](const std::string& name) { return topology.parseNode(name); });
}

SwitchId switchIn(const std::string& text, const Topology& topology) {
  return partIn(text, topology,
                [&](const std::string& name) { return topology.parseSwitch(name); });
}

}  // namespace fabricsim
