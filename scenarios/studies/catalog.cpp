#include "fabricsim/scenarios/studies/catalog.hpp"

#include "fabricsim/scenarios/studies/built_in.hpp"

namespace fabricsim {

Registry<StudyEntry> builtInStudies() {
  Registry<StudyEntry> studies("study");
  for (const auto entry :
       {describeStudy, routeStudy, pathsStudy, sweepStudy, latencyStudy, boundsStudy, compareStudy,
        booksimStudy, deadlockStudy, failuresStudy, reliabilityStudy, collectiveStudy, layoutStudy,
        haloStudy, drawStudy, plotStudy, exportStudy, listStudy}) {
    studies.add(entry());
  }
  for (const char* name : {"booksim", "bounds", "compare", "reliability"}) {
    studies.letBeReplaced(name);
  }
  return studies;
}

std::vector<ChartKind> chartsOf(const Registry<StudyEntry>& studies) {
  std::vector<ChartKind> kinds;
  for (const StudyEntry& study : studies.entries()) {
    // One study may borrow another's charts.
    if (!study.charts.empty() && study.charts.front().study != study.name &&
        std::ranges::count(kinds, study.charts.front().study, &ChartKind::study) > 0) {
      continue;
    }
    kinds.insert(kinds.end(), study.charts.begin(), study.charts.end());
    kinds.insert(kinds.end(), study.furtherCharts.begin(), study.furtherCharts.end());
  }
  return kinds;
}

}  // namespace fabricsim
