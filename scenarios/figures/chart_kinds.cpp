#include "fabricsim/scenarios/figures/chart_kinds.hpp"

namespace fabricsim {

std::vector<ChartKind> chartKinds() {
  const std::string enough = "a point with at least --min-delivered packets";
  const std::string manyLoads = "a list of --loads, no shorter than that of fault rates";
  return {
      {"success", "sweep", "success_ratio", successChart, "a success ratio"},
      {"path-length", "sweep", "path_length", pathLengthChart, enough, true},
      {"stretch", "sweep", "stretch", stretchChart, enough, true},
      {.name = "latency",
       .study = "latency",
       .mark = "zero_load_latency",
       .make = latencyChart,
       .needs = manyLoads + ", and " + enough + " that is stable",
       .showsMeans = true,
       .occasional = true},
      {.name = "throughput",
       .study = "latency",
       .mark = "zero_load_latency",
       .make = throughputChart,
       .needs = manyLoads,
       .occasional = true},
      {.name = "faults",
       .study = "latency",
       .mark = "zero_load_latency",
       .make = faultCostChart,
       .needs = "several fault rates",
       .showsMeans = true,
       .occasional = true},
      {"timeline", "latency's series", "window_start", timelineChart, "a window"},
      {"time", "collective", "lower_bound", collectiveChart, "several --bytes"},
      {"exchange", "halo", "exchange_cycles", haloTimeChart, "several --site-bytes", false, true},
      {"scaling", "halo", "exchange_cycles", scalingChart,
       "networks of one family in several sizes", false, true},
      {"slowdown", "halo", "exchange_cycles", slowdownChart, "several fault rates, 0 among them",
       false, true},
      {.name = "saving",
       .study = "describe",
       .mark = "mean_hops",
       .make = savingChart,
       .needs = "a MiKANT and a fat tree or Clos network of the same k and n",
       .occasional = true}};
}

}  // namespace fabricsim
