#include "fabricsim/scenarios/report/trace_file.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <spdlog/spdlog.h>

#include "fabricsim/base/csv_reader.hpp"
#include "fabricsim/base/text_file.hpp"

namespace fabricsim {
namespace {

constexpr std::uintmax_t mostBytes = 64 << 20;
constexpr Cycle lastCycle = 1'000'000'000'000;

enum class Column { Cycle, Source, Destination, Flits, Ignored };
using Columns = std::vector<Column>;

bool isRequired(Column column) { return column < Column::Flits; }

std::optional<Column> columnNamed(std::string_view name) {
  static const std::map<std::string, Column> names{
      {"cycle", Column::Cycle},     {"time", Column::Cycle},
      {"source", Column::Source},   {"src", Column::Source},
      {"from", Column::Source},     {"destination", Column::Destination},
      {"dst", Column::Destination}, {"dest", Column::Destination},
      {"to", Column::Destination},  {"flits", Column::Flits}};
  const auto found = names.find(canonicalName(name));
  return found != names.end() ? std::optional(found->second) : std::nullopt;
}

/// A spreadsheet's "#DIV/0!" or "#N/A" is a broken value, not a comment.
bool isComment(const CsvRecord& record) {
  const std::string& first = record.fields.front();
  const bool brokenValue = first.find(' ') == std::string::npos && record.fields.size() > 1 &&
                           toReal(record.fields[1]) && first.size() > 1 && !toReal(first.substr(1));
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

/// A comment is a header only if it holds nothing but names of columns.
bool isHeader(const CsvRecord& record) {
  if (toReal(record.fields.front())) {
    return false;
  }
  const std::vector<std::string> names = namesIn(record);
  const auto known = std::ranges::count_if(
      names, [](const std::string& name) { return columnNamed(name).has_value(); });
  return known >= 2 && (!isComment(record) || known == std::ssize(names));
}

bool holdsNumbers(const CsvRecord& record) {
  return !isComment(record) && record.fields.size() >= 3 &&
         std::ranges::any_of(record.fields,
                             [](const std::string& field) { return toReal(field).has_value(); });
}

/// The delimiter is the one that makes the most rows of numbers.
std::vector<CsvRecord> recordsOf(std::string_view text) {
  std::vector<CsvRecord> best;
  std::ptrdiff_t mostRows = -1;
  for (const char delimiter : {',', ';', '\t', '|', ' '}) {
    if (mostRows > 0 && text.find(delimiter) == std::string_view::npos) {
      continue;
    }
    std::vector<CsvRecord> records = parseCsv(text, delimiter);
    if (const std::ptrdiff_t rows = std::ranges::count_if(records, holdsNumbers); rows > mostRows) {
      mostRows = rows;
      best = std::move(records);
    }
  }
  for (CsvRecord& record : best) {
    while (record.fields.back().empty()) {
      record.fields.pop_back();
    }
  }
  return best;
}

/// Passing over a column of lengths would change the results, so that is refused.
void ignoreColumn(const std::string& name) {
  for (const char* word : {"flit", "size", "len", "byte", "bit"}) {
    if (canonicalName(name).find(word) != std::string::npos) {
      throw InputError("unknown column '{}'; give packets' lengths in a column named 'flits'",
                       name);
    }
  }
  spdlog::warn("the trace's column '{}' is ignored", name);
}

Columns columnsOf(const CsvRecord& header) {
  Columns columns;
  for (const std::string& field : namesIn(header)) {
    const std::optional<Column> column = columnNamed(field);
    if (!column) {
      ignoreColumn(field);
      columns.push_back(Column::Ignored);
      continue;
    }
    if (std::ranges::count(columns, *column) > 0) {
      throw InputError("the column '{}' is there twice", field);
    }
    columns.push_back(*column);
  }
  if (std::ranges::count_if(columns, isRequired) < 3) {
    throw InputError("the header must name cycle, source and destination");
  }
  return columns;
}

/// Also takes the "100.0" and "1e3" of spreadsheets, but not "1.000", which may be a thousand.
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

PacketOrder orderOf(const CsvRecord& record, const Columns& columns, const Topology& topology,
                    const FabricConfig& config) {
  const auto least = static_cast<std::size_t>(
      columns.rend() - std::find_if(columns.rbegin(), columns.rend(), isRequired));
  if (record.fields.size() < least || record.fields.size() > columns.size()) {
    throw InputError(
        "it has {} fields, where {} to {} are expected, as in cycle,source,destination,flits",
        record.fields.size(), least, columns.size());
  }
  const auto node = [&](std::string_view name, const std::string& text) {
    return withErrorPlace(name, [&] { return topology.parseNode(plainIfWhole(text)); });
  };
  PacketOrder order{.flits = config.packetFlits};
  for (std::size_t index = 0; index < record.fields.size(); ++index) {
    const std::string& text = record.fields[index];
    if (columns[index] == Column::Cycle) {
      order.createdAt = wholeNumber("cycle", text, 0, lastCycle);
    } else if (columns[index] == Column::Source) {
      order.source = node("source", text);
    } else if (columns[index] == Column::Destination) {
      order.destination = node("destination", text);
    } else if (columns[index] == Column::Flits && !text.empty()) {
      order.flits = static_cast<int>(
          wholeNumber("flits, which must fit buffer-flits", text, 1, config.bufferFlits));
    }
  }
  if (order.flits > config.bufferFlits) {
    throw InputError("it gives no length, and packet-flits {} does not fit buffer-flits {}",
                     order.flits, config.bufferFlits);
  }
  if (order.source == order.destination) {
    throw InputError("node {} sends to itself; a packet needs two different nodes",
                     topology.nameOf(order.source));
  }
  return order;
}

}  // namespace

Trace readTrace(const std::filesystem::path& path, const Topology& topology,
                const FabricConfig& config) {
  const std::string text = readTextFile(path, mostBytes);
  return withErrorPlace(path.string(), [&] {
    const std::vector<CsvRecord> records = recordsOf(text);
    // What stands above a header is a title. Without a header, nothing may be passed over.
    const auto numbers = std::ranges::find_if(records, holdsNumbers);
    const auto header = std::find_if(records.begin(), numbers, isHeader);
    Columns columns{Column::Cycle, Column::Source, Column::Destination, Column::Flits};
    Trace trace;
    for (auto record = header == numbers ? records.begin() : header; record != records.end();
         ++record) {
      withErrorPlace(fmt::format("line {}", record->line), [&] {
        if (isHeader(*record)) {
          columns = columnsOf(*record);
        } else if (!isComment(*record)) {
          trace.push_back(orderOf(*record, columns, topology, config));
        }
      });
    }
    if (trace.empty()) {
      throw InputError("it holds no packets; write rows of cycle,source,destination");
    }
    std::ranges::stable_sort(trace, {}, &PacketOrder::createdAt);
    IdVector<NodeId, std::uint32_t> sent(topology.size().nodes);
    for (PacketOrder& order : trace) {
      order.serial = sent[order.source]++;
    }
    return trace;
  });
}

}  // namespace fabricsim
