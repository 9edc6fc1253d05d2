#include "fabricsim/reports/tables/printers.hpp"

#include <nlohmann/json.hpp>

#include "fabricsim/reports/tables/csv.hpp"
#include "fabricsim/reports/tables/table_printers.hpp"

namespace fabricsim {
namespace {

/// Studies with the same columns share one header; an empty line comes before another.
class CsvPrinter final : public Printer {
 public:
  using Printer::Printer;

  void add(const Row& row, std::string_view /*explanation*/) override {
    if (std::exchange(studyIsNew_, false) && csvHeader(row) != header_) {
      out_ << (header_.empty() ? "" : "\n");
      header_ = csvHeader(row);
      out_ << header_;
    }
    out_ << csvLine(row);
  }

  void endStudy(const std::vector<std::string>& /*footnotes*/) override {
    studyIsNew_ = true;
    out_.flush();
  }

 private:
  std::string header_;
  bool studyIsNew_ = true;
};

/// One array for all studies, with an object on each line.
class JsonPrinter final : public Printer {
 public:
  using Printer::Printer;

  void add(const Row& row, std::string_view /*explanation*/) override {
    Json object;
    for (const Field& field : row) {
      object[std::string(field.column)] = toJson(field.cell);
    }
    out_ << (std::exchange(started_, true) ? ",\n" : "[\n")
         << object.dump(-1, ' ', false, Json::error_handler_t::replace);
  }

  void endStudy(const std::vector<std::string>& /*footnotes*/) override {}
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
  return oneOf<Format>({{"table", Format::Table},
                        {"csv", Format::Csv},
                        {"json", Format::Json},
                        {"latex", Format::Latex},
                        {"markdown", Format::Markdown}});
}

std::unique_ptr<Printer> makePrinter(Format format, std::ostream& out) {
  if (format == Format::Csv) {
    return std::make_unique<CsvPrinter>(out);
  }
  if (format == Format::Json) {
    return std::make_unique<JsonPrinter>(out);
  }
  return makeTablePrinter(format, out);
}

}  // namespace fabricsim
