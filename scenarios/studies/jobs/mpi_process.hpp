#pragma once

#include "fabricsim/scenarios/studies/jobs/job_trial.hpp"
#include "fabricsim/sim/programs/mpi/mpi_job.hpp"

namespace fabricsim {

/// Runs the program in a process of its own, and passes on its output unless the run is a baseline.
/// Throws an InputError if SMPI cannot run it.
MpiResult runMpiProcess(const JobTrial::Run& run, const MpiProgram& program, bool logsMessages);

}  // namespace fabricsim
