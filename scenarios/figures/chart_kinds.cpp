#include "fabricsim/scenarios/figures/chart_kinds.hpp"

namespace fabricsim {

std::vector<ChartKind> chartKinds() {
  const std::string enough = "a point with at least --min-delivered packets";
  return {{"success", "sweep", "success_ratio", successChart, "a success ratio"},
          {"path-length", "sweep", "path_length", pathLengthChart, enough, true},
          {"stretch", "sweep", "stretch", stretchChart, enough, true},
          {"saving", "describe", "mean_hops", savingChart,
           "a MiKANT and a fat tree or Clos network of the same k and n"}};
}

}  // namespace fabricsim
