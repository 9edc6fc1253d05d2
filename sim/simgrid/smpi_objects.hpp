#pragma once

#include <dlfcn.h>
#include <fmt/core.h>
#include <smpi/smpi.h>

#include "fabricsim/sim/programs/mpi/algorithms.hpp"

// SMPI's communicators, datatypes and operations, as the MPI calls that we answer use them. Each
// MPI_X of SMPI calls PMPI_X and then the error handler, and the linker prefers our PMPI_X to its
// own. A constructor that is given a bad argument throws a CallError.

namespace fabricsim::mpi {

struct CallError {
  /// Such as MPI_ERR_RANK.
  int code;
  /// Empty if SMPI has logged it.
  std::string reason;

  /// Logs the reason, for the message with which a fatal error ends the run, and gives the code.
  int report() const;
};

/// Throws a CallError unless the code is MPI_SUCCESS.
void checkCode(int code);

/// Starts or stops the stopwatch with which SMPI times the program's computing, if that counts.
void timeComputing(bool isOn);

/// Runs the body of an MPI call, whose time is not the program's computing, and gives its code.
template <typename Body>
int answerCall(const Body& body) {
  timeComputing(false);
  int code = MPI_SUCCESS;
  try {
    body();
  } catch (const CallError& error) {
    code = error.report();
  }
  timeComputing(true);
  return code;
}

/// Within such a body, calls one of SMPI's functions that stops and starts that stopwatch itself.
template <typename Function, typename... Arguments>
int callNested(Function function, Arguments... arguments) {
  timeComputing(true);
  const int code = function(arguments...);
  timeComputing(false);
  return code;
}

/// SMPI's own version of a function that we replace.
template <auto ours>
auto smpiVersionOf(const char* name) {
  static const auto theirs = reinterpret_cast<decltype(ours)>(dlsym(RTLD_NEXT, name));
  return theirs;
}

/// The caller's in MPI_COMM_WORLD.
int worldRank();

/// Outlives MPI_Comm_free.
class Communicator {
 public:
  explicit Communicator(MPI_Comm comm);

  /// That of the rank that made this object.
  int rank() const { return rank_; }
  int size() const { return size_; }
  /// The same on all its ranks, and unlike that of any other communicator of theirs.
  int id() const;
  int worldRankOf(int rank) const;
  /// `role` is such as "the root".
  void checkRank(int rank, std::string_view role, int code = MPI_ERR_RANK) const;

 private:
  std::shared_ptr<SMPI_Comm> comm_;
  int rank_ = 0;
  int size_ = 0;
};

/// Elements in a rank's memory. Their datatype outlives MPI_Type_free.
class Buffer {
 public:
  /// Holds nothing.
  Buffer() = default;
  Buffer(const void* start, std::ptrdiff_t count, MPI_Datatype type);

  /// Without gaps.
  std::size_t bytes() const { return count_ * elementBytes_; }
  /// Some elements of the same type, which may lie beyond these.
  Buffer at(std::ptrdiff_t displacement, std::ptrdiff_t count) const;

  Payload pack() const;
  /// Writes as much as fits, and then throws a CallError if that was not all.
  void unpack(const Payload& payload) const;

  /// For elements of this type. It outlives MPI_Op_free.
  Reduction reductionBy(MPI_Op op) const;

 private:
  void copy(std::byte* packed, std::size_t count, bool packs) const;
  Payload combine(const SMPI_Op& op, const Payload& lower, const Payload& higher) const;

  std::byte* start_ = nullptr;
  std::size_t count_ = 0;
  std::shared_ptr<SMPI_Datatype> type_;
  std::size_t elementBytes_ = 0;
  MPI_Aint lowerBound_ = 0;
  MPI_Aint extent_ = 0;
  /// Whether the elements lie in memory as they do in a payload.
  bool isPlain_ = true;
};

/// A request of SMPI's that never starts, since Fortran's calls need one behind each handle.
MPI_Request makeHandle();
/// Sets it to MPI_REQUEST_NULL.
void freeHandle(MPI_Request& handle);

}  // namespace fabricsim::mpi
