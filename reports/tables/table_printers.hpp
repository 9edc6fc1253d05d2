#pragma once

#include "fabricsim/reports/tables/printers.hpp"

namespace fabricsim {

/// The main columns, for people to read: on a terminal, in LaTeX or in Markdown.
std::unique_ptr<Printer> makeTablePrinter(Format format, std::ostream& out);

}  // namespace fabricsim
