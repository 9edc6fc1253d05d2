#include "fabricsim/scenarios/studies/catalog.hpp"

#include "fabricsim/scenarios/studies/built_in.hpp"

namespace fabricsim {

Registry<StudyEntry> builtInStudies() {
  Registry<StudyEntry> studies("study");
  for (const auto entry : {describeStudy, routeStudy, pathsStudy, sweepStudy, latencyStudy,
                           deadlockStudy, failuresStudy, collectiveStudy, layoutStudy, haloStudy,
                           drawStudy, plotStudy, exportStudy, listStudy}) {
    studies.add(entry());
  }
  return studies;
}

}  // namespace fabricsim
