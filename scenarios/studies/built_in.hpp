#pragma once

#include "fabricsim/scenarios/studies/study.hpp"

// Each is defined in the file of its name.

namespace fabricsim {

StudyEntry deadlockStudy();
StudyEntry describeStudy();
StudyEntry drawStudy();
StudyEntry exportStudy();
StudyEntry failuresStudy();
StudyEntry latencyStudy();
StudyEntry listStudy();
StudyEntry pathsStudy();
StudyEntry plotStudy();
StudyEntry routeStudy();
StudyEntry sweepStudy();

}  // namespace fabricsim
