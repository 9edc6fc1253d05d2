#include "fabricsim/scenarios/figures/chart_kinds.hpp"

namespace fabricsim {

std::vector<ChartKind> chartKinds() {
  return {{"success", "sweep", "success_ratio", successChart},
          {"path-length", "sweep", "path_length_low", pathLengthChart, true},
          {"stretch", "sweep", "stretch", stretchChart, true},
          {"saving", "describe", "mean_hops", savingChart}};
}

}  // namespace fabricsim
