#include "fabricsim/scenarios/report/printers.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "fabricsim/scenarios/report/csv.hpp"
#include "fabricsim/topologies/files/plain_text.hpp"

namespace fabricsim {
namespace {

/// The bytes that continue a UTF-8 character take no room.
std::size_t lettersIn(const std::string& text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return byte >> 6 != 2; });
}

class TablePrinter final : public Printer {
 public:
  using Printer::Printer;

  void add(const Row& row, std::string_view story) override {
    if (!story.empty()) {
      startBlock();
      out_ << story;
      return;
    }
    auto column = columns_.begin();
    for (const Field& field : row) {
      if (field.rank == Field::Rank::Detail) {
        continue;
      }
      if (column == columns_.end()) {
        column = columns_.insert(column, {{std::string(field.column)}});
      }
      const bool undefined = std::holds_alternative<std::monostate>(field.cell.value());
      column->texts.push_back(undefined ? "-" : plainText(field.cell.text(shownDigits)));
      column->isText |= std::holds_alternative<std::string>(field.cell.value());
      ++column;
    }
  }

  void endStudy(std::string_view footnotes) override {
    if (columns_.empty()) {
      return;
    }
    std::vector<std::string> lines(columns_.front().texts.size());
    for (const Column& column : columns_) {
      const std::size_t width = lettersIn(std::ranges::max(column.texts, {}, lettersIn));
      for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::string padding(width - lettersIn(column.texts[i]), ' ');
        lines[i] += (column.isText ? column.texts[i] + padding : padding + column.texts[i]) + "  ";
      }
    }
    startBlock();
    for (const std::string& line : lines) {
      out_ << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
    }
    out_ << (footnotes.empty() ? "" : "\n") << footnotes;
    columns_.clear();
  }

 private:
  static constexpr int shownDigits = 6;

  struct Column {
    std::vector<std::string> texts;
    bool isText = false;
  };

  void startBlock() { out_ << (std::exchange(started_, true) ? "\n" : ""); }

  std::vector<Column> columns_;
  bool started_ = false;
};

/// Studies with the same columns share one header; an empty line comes before another.
class CsvPrinter final : public Printer {
 public:
  using Printer::Printer;

  void add(const Row& row, std::string_view /*story*/) override {
    if (std::exchange(studyIsNew_, false) && csvHeader(row) != header_) {
      out_ << (header_.empty() ? "" : "\n");
      header_ = csvHeader(row);
      out_ << header_;
    }
    out_ << csvLine(row);
  }

  void endStudy(std::string_view /*footnotes*/) override { studyIsNew_ = true; }

 private:
  std::string header_;
  bool studyIsNew_ = true;
};

/// One array for all studies, with an object on each line.
class JsonPrinter final : public Printer {
 public:
  using Printer::Printer;

  void add(const Row& row, std::string_view /*story*/) override {
    Json object;
    for (const Field& field : row) {
      object[std::string(field.column)] = toJson(field.cell);
    }
    out_ << (std::exchange(started_, true) ? ",\n" : "[\n")
         << object.dump(-1, ' ', false, Json::error_handler_t::replace);
  }

  void endStudy(std::string_view /*footnotes*/) override {}
  void endAll() override { out_ << (started_ ? "\n]\n" : "[]\n"); }

 private:
  using Json = nlohmann::ordered_json;

  static Json toJson(const Cell& cell) {
    return std::visit(
        [&]<typename Held>(const Held& held) -> Json {
          if constexpr (std::is_same_v<Held, std::monostate>) {
            return nullptr;
          } else if constexpr (std::is_same_v<Held, double>) {
            return toReal(cell.text()).value();  // The same digits as in CSV.
          } else {
            return held;
          }
        },
        cell.value());
  }

  bool started_ = false;
};

}  // namespace

ValueKind<Format> formats() {
  return oneOf<Format>({{"table", Format::Table}, {"csv", Format::Csv}, {"json", Format::Json}});
}

std::unique_ptr<Printer> makePrinter(Format format, std::ostream& out) {
  if (format == Format::Csv) {
    return std::make_unique<CsvPrinter>(out);
  }
  if (format == Format::Json) {
    return std::make_unique<JsonPrinter>(out);
  }
  return std::make_unique<TablePrinter>(out);
}

}  // namespace fabricsim
