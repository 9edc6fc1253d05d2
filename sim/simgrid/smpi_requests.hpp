#pragma once

#include <optional>

#include "fabricsim/sim/simgrid/smpi_messages.hpp"

namespace fabricsim::mpi {

/// What a rank has started with one call, and has not yet waited for.
struct Pending {
  bool isDone() const { return operation->isDone && (!send || send->isDone); }
  /// Waits, writes what was received, and fills in the status. Throws a CallError if it failed.
  void finish(MPI_Status* status) const;

  OperationPointer operation;
  std::optional<Buffer> receiveBuffer;
  /// That of MPI_Sendrecv.
  OperationPointer send;
};

/// Unless it is MPI_STATUS_IGNORE.
void writeStatus(MPI_Status* status, const Operation& operation);

MPI_Request makeRequest(Pending pending);
/// For MPI_Start to start, any number of times.
MPI_Request makePersistentRequest(std::function<Pending()> start);

}  // namespace fabricsim::mpi
