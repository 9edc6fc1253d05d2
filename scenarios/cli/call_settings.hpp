#pragma once

#include <string>

#include "fabricsim/base/options.hpp"
#include "fabricsim/scenarios/report/printers.hpp"
#include "fabricsim/scenarios/workers/resources.hpp"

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
