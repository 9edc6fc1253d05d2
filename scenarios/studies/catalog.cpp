#include "fabricsim/scenarios/studies/catalog.hpp"

#include "fabricsim/scenarios/options/table_option.hpp"
#include "fabricsim/scenarios/studies/built_in.hpp"

namespace fabricsim {

Registry<StudyEntry> builtInStudies() {
  Registry<StudyEntry> studies("study");
  for (const auto entry :
       {describeStudy,    routeStudy,      pathsStudy,   sweepStudy,    latencyStudy,
        boundsStudy,      compareStudy,    booksimStudy, deadlockStudy, failuresStudy,
        reliabilityStudy, collectiveStudy, layoutStudy,  haloStudy,     replayStudy,
        mpiStudy,         drawStudy,       plotStudy,    exportStudy,   listStudy}) {
    studies.add(entry());
  }
  return studies;
}

RouterRegistry withFileRouters(RouterRegistry routers) {
  routers.add(tableRouter());
  return routers;
}

std::vector<ChartKind> chartsOf(const Registry<StudyEntry>& studies) {
  std::vector<ChartKind> kinds;
  for (const StudyEntry& study : studies.entries()) {
    // One study may borrow another's charts.
    const auto isListed = [&](const ChartKind& chart) {
      return std::ranges::any_of(kinds, [&](const ChartKind& kind) {
        return kind.study == chart.study && kind.name == chart.name && kind.mark == chart.mark;
      });
    };
    if (!study.charts.empty() && std::ranges::all_of(study.charts, isListed)) {
      continue;
    }
    kinds.insert(kinds.end(), study.charts.begin(), study.charts.end());
    kinds.insert(kinds.end(), study.furtherCharts.begin(), study.furtherCharts.end());
  }
  return kinds;
}

}  // namespace fabricsim
