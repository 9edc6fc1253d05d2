#pragma once

#include <memory>
#include <ostream>
#include <string_view>

#include "fabricsim/base/value_kinds.hpp"
#include "fabricsim/reports/tables/table.hpp"

namespace fabricsim {

enum class Format { Table, Csv, Json, Latex, Markdown };

ValueKind<Format> formats();

/// Prints the rows of one or more studies.
class Printer {
 public:
  explicit Printer(std::ostream& out) : out_(out) {}
  virtual ~Printer() = default;

  void addVerbatim(std::string_view text) { out_ << text; }

  /// Asks the forms for people to give each of this study's rows a column, with all its fields.
  virtual void showSideBySide() {}
  /// Asks the table form to keep its lines within so many letters; 0 for any number.
  virtual void fitTo(std::size_t /*width*/) {}
  /// The table form shows `explanation` in place of the row, unless it is empty.
  virtual void add(const Row& row, std::string_view explanation) = 0;
  /// Only the forms for people show the footnotes. A form that has ended its last line flushes, so
  /// that no later message lands inside a row.
  virtual void endStudy(const std::vector<std::string>& footnotes) = 0;
  virtual void endAll() {}

 protected:
  std::ostream& out_;
};

std::unique_ptr<Printer> makePrinter(Format format, std::ostream& out);

}  // namespace fabricsim
