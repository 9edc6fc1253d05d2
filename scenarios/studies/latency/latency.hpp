#pragma once

#include "fabricsim/reports/tables/table.hpp"
#include "fabricsim/scenarios/studies/latency/load_settings.hpp"
#include "fabricsim/scenarios/studies/study.hpp"

namespace fabricsim {

/// For a study that is `latency` under other conventions.
struct LatencyDialect {
  /// Sets what no option can, before the settings are checked.
  std::function<void(LoadSettings&, std::vector<double>& loads)> adjust =
      [](auto&... /*unchanged*/) {};
  std::function<Row(Row)> reword = std::identity();
};

std::unique_ptr<Study> makeLatencyStudy(LatencyDialect dialect);

}  // namespace fabricsim
