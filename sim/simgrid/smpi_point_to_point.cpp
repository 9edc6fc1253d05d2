#include <simgrid/forward.h>
#include <simgrid/version.h>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/files.hpp"
#include "fabricsim/sim/simgrid/smpi_calls.hpp"
#include "fabricsim/sim/simgrid/smpi_requests.hpp"

namespace fabricsim::mpi {
namespace {

/// The other end of a send, a receive or a probe.
struct Partner {
  Partner(MPI_Comm handle, int givenRank, int givenTag, bool mayBeAny)
      : comm(handle), rank(givenRank), tag(givenTag) {
    if (rank != MPI_PROC_NULL && !(mayBeAny && rank == MPI_ANY_SOURCE)) {
      comm.checkRank(rank, mayBeAny ? "the source" : "the destination");
    }
    if (tag < 0 && !(tag == MPI_ANY_TAG && (mayBeAny || rank == MPI_PROC_NULL))) {
      throw CallError{MPI_ERR_TAG, fmt::format("the tag is {}", tag)};
    }
  }

  Communicator comm;
  int rank;
  int tag;
};

/// Checks the arguments, and gives what starts such a send.
auto sending(SendMode mode, const void* data, int count, MPI_Datatype type, int to, int tag,
             MPI_Comm comm) {
  const Partner partner(comm, to, tag, false);
  return [mode, partner, buffer = Buffer(data, to == MPI_PROC_NULL ? 0 : count, type)] {
    Messages& messages = *Messages::current;
    return Pending{messages.send(partner.comm, partner.rank, partner.tag, buffer.pack(), mode,
                                 messages.waiter())};
  };
}

auto receiving(void* data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm) {
  const Partner partner(comm, from, tag, true);
  return [partner, buffer = Buffer(data, from == MPI_PROC_NULL ? 0 : count, type)] {
    Messages& messages = *Messages::current;
    return Pending{messages.receive(partner.comm, partner.rank, partner.tag, messages.waiter()),
                   buffer};
  };
}

Pending startBoth(const auto& startSend, const auto& startReceive) {
  Pending both = startReceive();
  both.send = startSend().operation;
  return both;
}

int sendNow(SendMode mode, auto... arguments) {
  return answerCall([&] { sending(mode, arguments...)().finish(MPI_STATUS_IGNORE); });
}

int sendMeanwhile(MPI_Request* request, SendMode mode, auto... arguments) {
  return answerCall([&] { *request = makeRequest(sending(mode, arguments...)()); });
}

int sendOnStart(MPI_Request* request, SendMode mode, auto... arguments) {
  return answerCall([&] { *request = makePersistentRequest(sending(mode, arguments...)); });
}

/// Gives what looks for a message, and writes the status of one that it finds.
std::function<bool()> probing(int from, int tag, MPI_Comm comm, MPI_Status* status) {
  return [partner = Partner(comm, from, tag, true), status] {
    const OperationPointer send = Messages::current->probe(partner.comm, partner.rank, partner.tag);
    if (send) {
      writeStatus(status, *send);
    }
    return send != nullptr;
  };
}

}  // namespace

/// SMPI loads a program so that it finds SMPI's names before ours. It is not loaded here, as that
/// would run its constructors; the names that it needs are near the start of its file.
void checkUsesOurMessages(const std::string& programPath) {
  const std::string start = firstBytes(programPath, 1 << 22);
  for (const char* call :
       {"Send",      "Isend",    "Ssend", "Issend",    "Bsend",    "Ibsend",
        "Send_init", "Recv",     "Irecv", "Recv_init", "Sendrecv", "Sendrecv_replace",
        "Probe",     "Iprobe",   "Start", "Startall",  "Wait",     "Waitall",
        "Waitany",   "Waitsome", "Test",  "Testall",   "Testany",  "Testsome"}) {
    if (start.find(fmt::format("{0}PMPI_{1}{0}", '\0', call)) != std::string::npos) {
      throw InputError(
          "'{0}' calls PMPI_{1}, as a profiler does, and its messages would miss those of "
          "MPI_{1}; build it without the profiler, and give --message-log for its messages",
          programPath, call);
    }
  }
}

// SMPI turns the ready mode into the standard one.
// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
extern "C" {

int PMPI_Send(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
  return sendNow(SendMode::Standard, data, count, type, to, tag, comm);
}

int PMPI_Ssend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
  return sendNow(SendMode::Synchronous, data, count, type, to, tag, comm);
}

int PMPI_Bsend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
  return sendNow(SendMode::Buffered, data, count, type, to, tag, comm);
}

int PMPI_Isend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
               MPI_Request* request) {
  return sendMeanwhile(request, SendMode::Standard, data, count, type, to, tag, comm);
}

int PMPI_Issend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
                MPI_Request* request) {
  return sendMeanwhile(request, SendMode::Synchronous, data, count, type, to, tag, comm);
}

int PMPI_Ibsend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
                MPI_Request* request) {
  return sendMeanwhile(request, SendMode::Buffered, data, count, type, to, tag, comm);
}

int PMPI_Send_init(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
                   MPI_Request* request) {
  return sendOnStart(request, SendMode::Standard, data, count, type, to, tag, comm);
}

int PMPI_Ssend_init(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
                    MPI_Request* request) {
  return sendOnStart(request, SendMode::Synchronous, data, count, type, to, tag, comm);
}

int PMPI_Bsend_init(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
                    MPI_Request* request) {
  return sendOnStart(request, SendMode::Buffered, data, count, type, to, tag, comm);
}

int PMPI_Recv(void* data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
              MPI_Status* status) {
  return answerCall([&] { receiving(data, count, type, from, tag, comm)().finish(status); });
}

int PMPI_Irecv(void* data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
               MPI_Request* request) {
  return answerCall(
      [&] { *request = makeRequest(receiving(data, count, type, from, tag, comm)()); });
}

int PMPI_Recv_init(void* data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
                   MPI_Request* request) {
  return answerCall(
      [&] { *request = makePersistentRequest(receiving(data, count, type, from, tag, comm)); });
}

int PMPI_Sendrecv(const void* sent, int sentCount, MPI_Datatype sentType, int to, int sentTag,
                  void* data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
                  MPI_Status* status) {
  return answerCall([&] {
    startBoth(sending(SendMode::Standard, sent, sentCount, sentType, to, sentTag, comm),
              receiving(data, count, type, from, tag, comm))
        .finish(status);
  });
}

int PMPI_Sendrecv_replace(void* data, int count, MPI_Datatype type, int to, int sentTag, int from,
                          int tag, MPI_Comm comm, MPI_Status* status) {
  return PMPI_Sendrecv(data, count, type, to, sentTag, data, count, type, from, tag, comm, status);
}

#if SIMGRID_VERSION_MAJOR >= 4
int PMPI_Isendrecv(const void* sent, int sentCount, MPI_Datatype sentType, int to, int sentTag,
                   void* data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
                   MPI_Request* request) {
  return answerCall([&] {
    *request = makeRequest(
        startBoth(sending(SendMode::Standard, sent, sentCount, sentType, to, sentTag, comm),
                  receiving(data, count, type, from, tag, comm)));
  });
}

int PMPI_Isendrecv_replace(void* data, int count, MPI_Datatype type, int to, int sentTag, int from,
                           int tag, MPI_Comm comm, MPI_Request* request) {
  return PMPI_Isendrecv(data, count, type, to, sentTag, data, count, type, from, tag, comm,
                        request);
}
#endif

int PMPI_Probe(int from, int tag, MPI_Comm comm, MPI_Status* status) {
  return answerCall(
      [&] { Messages::current->waiter().waitUntil(probing(from, tag, comm, status)); });
}

int PMPI_Iprobe(int from, int tag, MPI_Comm comm, int* flag, MPI_Status* status) {
  return answerCall([&] {
    *flag = static_cast<int>(Messages::current->waiter().poll(probing(from, tag, comm, status)));
  });
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

}  // namespace fabricsim::mpi
