#pragma once

#include <string>
#include <vector>

// The MPI calls that we answer in SMPI's place. Nothing of ours calls them, so it is through these
// two functions that the linker keeps their files.

namespace fabricsim::mpi {

/// Throws an InputError if the program would reach SMPI's sends and receives past ours.
void checkUsesOurMessages(const std::string& programPath);

/// Leaves the blocking collectives that these name, as "allreduce:rdb" does, to SMPI.
void leaveToSmpi(const std::vector<std::string>& algorithms);

}  // namespace fabricsim::mpi
