#pragma once

#include "fabricsim/sim/programs/jobs/interconnect.hpp"
#include "fabricsim/sim/simgrid/smpi.hpp"

namespace fabricsim {

struct MpiResult {
  RunResult run;
  /// The program's; 1 if the network did not let it finish, or its ranks wait for ever.
  int exitStatus = 0;
  /// If the simulation itself has failed, or SMPI cannot run the program.
  std::exception_ptr failure;
};

/// Runs the program as the interconnect's only job, gives the result to `report`, and ends the
/// process. SimGrid must not have been started in it.
[[noreturn]] void runMpiJob(Interconnect& interconnect, const JobNodes& nodes,
                            const MpiProgram& program, bool keepsRecords,
                            const std::function<void(MpiResult)>& report);

}  // namespace fabricsim
