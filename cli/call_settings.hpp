#pragma once

#include <string>

#include "fabricsim/base/options.hpp"
#include "fabricsim/reports/tables/printers.hpp"
#include "fabricsim/runner/workers/resources.hpp"

namespace fabricsim {

/// How a call of the program runs and prints. No result depends on these.
struct CallSettings {
  void declare(OptionSet& options);
  void applyLogLevel() const;

  Format format = Format::Table;
  int jobs = usableCpuCount();
  std::string logLevel = "info";
  bool quiet = false;
};

/// Sends diagnostics to standard error.
void startLogging();

}  // namespace fabricsim
