#include <set>
#include <utility>

#include "fabricsim/sim/simgrid/smpi_calls.hpp"
#include "fabricsim/sim/simgrid/smpi_requests.hpp"

// Each blocking collective of SMPI calls the non-blocking one with a special request, so one
// function answers both. It checks and packs what is sent, and gives the work that remains.

namespace fabricsim::mpi {
namespace {

using Work = std::function<void(Peers&)>;
using Buffers = std::vector<Buffer>;

std::set<std::string, std::less<>> collectivesOfSmpi;

void checkSameSize(std::size_t sent, std::size_t expected) {
  if (sent != expected) {
    throw CallError{MPI_ERR_TRUNCATE,
                    fmt::format("a rank gave {} bytes where {} were expected", sent, expected)};
  }
}

class CommunicatorPeers final : public Peers {
 public:
  CommunicatorPeers(const Communicator& comm, int tag, Waiter& waiter)
      : Peers(comm.rank(), comm.size()), comm_(comm), tag_(tag), waiter_(waiter) {}

  void startSend(int to, Payload payload) override {
    sends_.push_back(
        Messages::current->send(comm_, to, tag_, std::move(payload), SendMode::Standard, waiter_));
  }

  void startReceive(int from, std::size_t bytes) override {
    receives_.emplace_back(Messages::current->receive(comm_, from, tag_, waiter_), bytes);
  }

  std::vector<Payload> finish() override {
    std::vector<Payload> received;
    for (const auto& [receive, bytes] : std::exchange(receives_, {})) {
      waitFor(*receive);
      checkSameSize(receive->payload.size(), bytes);
      received.push_back(receive->payload);
    }
    for (const OperationPointer& send : std::exchange(sends_, {})) {
      waitFor(*send);
    }
    return received;
  }

 private:
  void waitFor(const Operation& operation) {
    waiter_.waitUntil([&] { return operation.isDone; });
  }

  const Communicator& comm_;
  int tag_;
  Waiter& waiter_;
  std::vector<OperationPointer> sends_;
  std::vector<std::pair<OperationPointer, std::size_t>> receives_;
};

bool blocks(const MPI_Request* request) { return reinterpret_cast<std::intptr_t>(request) == -100; }

bool isLeftToSmpi(std::string_view collective, const MPI_Request* request) {
  return blocks(request) && collectivesOfSmpi.contains(collective);
}

int answerCollective(MPI_Comm handle, MPI_Request* request,
                     const std::function<Work(const Communicator&)>& prepare) {
  return answerCall([&] {
    Messages& messages = *Messages::current;
    const Communicator comm(handle);
    auto task = [comm, work = prepare(comm), tag = messages.nextCollectiveTag(comm)](Waiter& own) {
      CommunicatorPeers peers(comm, tag, own);
      work(peers);
    };
    if (blocks(request)) {
      task(messages.waiter());
    } else {
      *request = makeRequest({messages.startBeside(std::move(task))});
    }
  });
}

bool isRootOf(const Communicator& comm, int root) {
  comm.checkRank(root, "the root", MPI_ERR_ROOT);
  return comm.rank() == root;
}

/// `count` elements for each rank.
Buffer evenBlocks(const Communicator& comm, const void* data, int count, MPI_Datatype type) {
  return {data, std::ptrdiff_t{count} * comm.size(), type};
}

Buffer ownBlock(const Communicator& comm, const Buffer& all, int count) {
  return all.at(std::ptrdiff_t{count} * comm.rank(), count);
}

Buffers unevenBlocks(const Communicator& comm, const void* data, const int* counts,
                     const int* displacements, MPI_Datatype type) {
  const Buffer first(data, 0, type);
  Buffers buffers;
  for (int rank = 0; rank < comm.size(); ++rank) {
    buffers.push_back(first.at(displacements[rank], counts[rank]));
  }
  return buffers;
}

Buffers typedBlocks(const Communicator& comm, const void* data, const int* counts,
                    const int* byteOffsets, const MPI_Datatype* types) {
  const auto* start = static_cast<const std::byte*>(data == MPI_BOTTOM ? nullptr : data);
  Buffers buffers(comm.size());
  for (int rank = 0; rank < comm.size(); ++rank) {
    if (counts[rank] != 0) {
      buffers[rank] = Buffer(start + byteOffsets[rank], counts[rank], types[rank]);
    }
  }
  return buffers;
}

BlockSizes sizesOf(const Buffers& buffers) {
  BlockSizes sizes(buffers.size());
  std::ranges::transform(buffers, sizes.begin(), &Buffer::bytes);
  return sizes;
}

std::vector<Payload> packEach(const Buffers& buffers) {
  std::vector<Payload> payloads(buffers.size());
  std::ranges::transform(buffers, payloads.begin(), &Buffer::pack);
  return payloads;
}

void unpackEach(const Buffers& buffers, const std::vector<Payload>& payloads) {
  for (std::size_t rank = 0; rank < buffers.size(); ++rank) {
    buffers[rank].unpack(payloads[rank]);
  }
}

/// What a rank sends, if it also has a place for as much among what it receives.
Payload packFor(const Buffer& place, const void* sent, std::ptrdiff_t count, MPI_Datatype type) {
  Payload payload = (sent == MPI_IN_PLACE ? place : Buffer(sent, count, type)).pack();
  checkSameSize(payload.size(), place.bytes());
  return payload;
}

/// Where a rank receives its block of a scatter; none if the root leaves its own in place.
std::optional<Buffer> placeOfBlock(bool isRoot, void* data, int count, MPI_Datatype type) {
  return isRoot && data == MPI_IN_PLACE ? std::nullopt : std::optional(Buffer(data, count, type));
}

Work exchangeBlocks(const Buffers& from, const Buffers& to) {
  return [sent = packEach(from), to](Peers& peers) {
    unpackEach(to, allToAllUneven(peers, sent, sizesOf(to)));
  };
}

/// For the reductions that give each rank as much as it sends.
int reduceForEach(const void* sent, void* data, int count, MPI_Datatype type, MPI_Op op,
                  MPI_Comm handle, MPI_Request* request,
                  Payload (*algorithm)(Peers&, Payload, const Reduction&)) {
  return answerCollective(handle, request, [&](const Communicator& /*comm*/) -> Work {
    const Buffer from(sent == MPI_IN_PLACE ? data : sent, count, type);
    const Buffer to = data != nullptr ? Buffer(data, count, type) : Buffer();
    return [=, own = from.pack(), reduction = from.reductionBy(op)](Peers& peers) {
      to.unpack(algorithm(peers, own, reduction));
    };
  });
}

Work reduceIntoBlocks(const Communicator& comm, const void* sent, void* data,
                      const std::vector<int>& counts, MPI_Datatype type, MPI_Op op) {
  const Buffer first(sent == MPI_IN_PLACE ? data : sent, 0, type);
  BlockSizes sizes;
  std::ptrdiff_t total = 0;
  for (const int count : counts) {
    sizes.push_back(first.at(total, count).bytes());
    total += count;
  }
  return [sizes, own = first.at(0, total).pack(), reduction = first.reductionBy(op),
          to = Buffer(data, counts[comm.rank()], type)](Peers& peers) {
    to.unpack(reduceScatter(peers, own, sizes, reduction));
  };
}

}  // namespace

void leaveToSmpi(const std::vector<std::string>& algorithms) {
  for (const std::string& algorithm : algorithms) {
    collectivesOfSmpi.insert(algorithm.substr(0, algorithm.find(':')));
  }
}

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
extern "C" {

int PMPI_Ibarrier(MPI_Comm handle, MPI_Request* request) {
  if (isLeftToSmpi("barrier", request)) {
    return smpiVersionOf<PMPI_Ibarrier>(__func__)(handle, request);
  }
  return answerCollective(handle, request, [](const Communicator& /*comm*/) { return barrier; });
}

int PMPI_Ibcast(void* data, int count, MPI_Datatype type, int root, MPI_Comm handle,
                MPI_Request* request) {
  if (isLeftToSmpi("bcast", request)) {
    return smpiVersionOf<PMPI_Ibcast>(__func__)(data, count, type, root, handle, request);
  }
  return answerCollective(handle, request, [&](const Communicator& comm) -> Work {
    const Buffer buffer(data, count, type);
    if (isRootOf(comm, root)) {
      return [root, own = buffer.pack()](Peers& peers) { broadcast(peers, own, own.size(), root); };
    }
    return [=](Peers& peers) { buffer.unpack(broadcast(peers, {}, buffer.bytes(), root)); };
  });
}

int PMPI_Igather(const void* sent, int sentCount, MPI_Datatype sentType, void* data, int count,
                 MPI_Datatype type, int root, MPI_Comm handle, MPI_Request* request) {
  if (isLeftToSmpi("gather", request)) {
    return smpiVersionOf<PMPI_Igather>(__func__)(sent, sentCount, sentType, data, count, type, root,
                                                 handle, request);
  }
  return answerCollective(handle, request, [&](const Communicator& comm) -> Work {
    const bool isRoot = isRootOf(comm, root);
    const Buffer to = isRoot ? evenBlocks(comm, data, count, type) : Buffer();
    const Payload own = isRoot ? packFor(ownBlock(comm, to, count), sent, sentCount, sentType)
                               : Buffer(sent, sentCount, sentType).pack();
    return [=](Peers& peers) { to.unpack(gather(peers, own, root)); };
  });
}

int PMPI_Igatherv(const void* sent, int sentCount, MPI_Datatype sentType, void* data,
                  const int* counts, const int* displacements, MPI_Datatype type, int root,
                  MPI_Comm handle, MPI_Request* request) {
  return answerCollective(handle, request, [&](const Communicator& comm) -> Work {
    const bool isRoot = isRootOf(comm, root);
    const Buffers to = isRoot ? unevenBlocks(comm, data, counts, displacements, type) : Buffers();
    const Payload own =
        (isRoot && sent == MPI_IN_PLACE ? to[root] : Buffer(sent, sentCount, sentType)).pack();
    return [=](Peers& peers) { unpackEach(to, gatherUneven(peers, own, sizesOf(to), root)); };
  });
}

int PMPI_Iscatter(const void* sent, int sentCount, MPI_Datatype sentType, void* data, int count,
                  MPI_Datatype type, int root, MPI_Comm handle, MPI_Request* request) {
  if (isLeftToSmpi("scatter", request)) {
    return smpiVersionOf<PMPI_Iscatter>(__func__)(sent, sentCount, sentType, data, count, type,
                                                  root, handle, request);
  }
  return answerCollective(handle, request, [&](const Communicator& comm) -> Work {
    const bool isRoot = isRootOf(comm, root);
    const Payload all = isRoot ? evenBlocks(comm, sent, sentCount, sentType).pack() : Payload();
    const std::optional<Buffer> to = placeOfBlock(isRoot, data, count, type);
    const std::size_t bytes = isRoot ? all.size() / comm.size() : to->bytes();
    return [=](Peers& peers) {
      if (const Payload own = scatter(peers, all, bytes, root); to) {
        to->unpack(own);
      }
    };
  });
}

int PMPI_Iscatterv(const void* sent, const int* sentCounts, const int* displacements,
                   MPI_Datatype sentType, void* data, int count, MPI_Datatype type, int root,
                   MPI_Comm handle, MPI_Request* request) {
  return answerCollective(handle, request, [&](const Communicator& comm) -> Work {
    const bool isRoot = isRootOf(comm, root);
    const std::vector<Payload> all = packEach(
        isRoot ? unevenBlocks(comm, sent, sentCounts, displacements, sentType) : Buffers());
    return [=, to = placeOfBlock(isRoot, data, count, type)](Peers& peers) {
      if (const Payload own = scatterUneven(peers, all, to ? to->bytes() : 0, root); to) {
        to->unpack(own);
      }
    };
  });
}

int PMPI_Iallgather(const void* sent, int sentCount, MPI_Datatype sentType, void* data, int count,
                    MPI_Datatype type, MPI_Comm handle, MPI_Request* request) {
  if (isLeftToSmpi("allgather", request)) {
    return smpiVersionOf<PMPI_Iallgather>(__func__)(sent, sentCount, sentType, data, count, type,
                                                    handle, request);
  }
  return answerCollective(handle, request, [&](const Communicator& comm) -> Work {
    const Buffer to = evenBlocks(comm, data, count, type);
    return [to, own = packFor(ownBlock(comm, to, count), sent, sentCount, sentType)](Peers& peers) {
      to.unpack(allgather(peers, own, BlockSizes(peers.size(), own.size())));
    };
  });
}

int PMPI_Iallgatherv(const void* sent, int sentCount, MPI_Datatype sentType, void* data,
                     const int* counts, const int* displacements, MPI_Datatype type,
                     MPI_Comm handle, MPI_Request* request) {
  if (isLeftToSmpi("allgatherv", request)) {
    return smpiVersionOf<PMPI_Iallgatherv>(__func__)(sent, sentCount, sentType, data, counts,
                                                     displacements, type, handle, request);
  }
  return answerCollective(handle, request, [&](const Communicator& comm) -> Work {
    Buffers to = unevenBlocks(comm, data, counts, displacements, type);
    const Payload own = packFor(to[comm.rank()], sent, sentCount, sentType);
    return [own, to = std::move(to)](Peers& peers) {
      const Payload all = allgather(peers, own, sizesOf(to));
      std::size_t start = 0;
      for (const Buffer& block : to) {
        block.unpack(all.part(start, start + block.bytes()));
        start += block.bytes();
      }
    };
  });
}

int PMPI_Ialltoall(const void* sent, int sentCount, MPI_Datatype sentType, void* data, int count,
                   MPI_Datatype type, MPI_Comm handle, MPI_Request* request) {
  if (isLeftToSmpi("alltoall", request)) {
    return smpiVersionOf<PMPI_Ialltoall>(__func__)(sent, sentCount, sentType, data, count, type,
                                                   handle, request);
  }
  return answerCollective(handle, request, [&](const Communicator& comm) -> Work {
    const Buffer to = evenBlocks(comm, data, count, type);
    const Payload own = packFor(to, sent, std::ptrdiff_t{sentCount} * comm.size(), sentType);
    return [=](Peers& peers) { to.unpack(allToAll(peers, own)); };
  });
}

int PMPI_Ialltoallv(const void* sent, const int* sentCounts, const int* sentDisplacements,
                    MPI_Datatype sentType, void* data, const int* counts, const int* displacements,
                    MPI_Datatype type, MPI_Comm handle, MPI_Request* request) {
  if (isLeftToSmpi("alltoallv", request)) {
    return smpiVersionOf<PMPI_Ialltoallv>(__func__)(sent, sentCounts, sentDisplacements, sentType,
                                                    data, counts, displacements, type, handle,
                                                    request);
  }
  return answerCollective(handle, request, [&](const Communicator& comm) {
    const Buffers to = unevenBlocks(comm, data, counts, displacements, type);
    return exchangeBlocks(sent == MPI_IN_PLACE
                              ? to
                              : unevenBlocks(comm, sent, sentCounts, sentDisplacements, sentType),
                          to);
  });
}

int PMPI_Ialltoallw(const void* sent, const int* sentCounts, const int* sentOffsets,
                    const MPI_Datatype* sentTypes, void* data, const int* counts,
                    const int* offsets, const MPI_Datatype* types, MPI_Comm handle,
                    MPI_Request* request) {
  return answerCollective(handle, request, [&](const Communicator& comm) {
    const Buffers to = typedBlocks(comm, data, counts, offsets, types);
    return exchangeBlocks(
        sent == MPI_IN_PLACE ? to : typedBlocks(comm, sent, sentCounts, sentOffsets, sentTypes),
        to);
  });
}

int PMPI_Ireduce(const void* sent, void* data, int count, MPI_Datatype type, MPI_Op op, int root,
                 MPI_Comm handle, MPI_Request* request) {
  if (isLeftToSmpi("reduce", request)) {
    return smpiVersionOf<PMPI_Ireduce>(__func__)(sent, data, count, type, op, root, handle,
                                                 request);
  }
  return answerCollective(handle, request, [&](const Communicator& comm) -> Work {
    const bool isRoot = isRootOf(comm, root);
    const Buffer from(sent == MPI_IN_PLACE ? data : sent, count, type);
    const Buffer to = isRoot ? Buffer(data, count, type) : Buffer();
    return [=, own = from.pack(), reduction = from.reductionBy(op)](Peers& peers) {
      if (const Payload result = reduce(peers, own, reduction, root); isRoot) {
        to.unpack(result);
      }
    };
  });
}

int PMPI_Iallreduce(const void* sent, void* data, int count, MPI_Datatype type, MPI_Op op,
                    MPI_Comm handle, MPI_Request* request) {
  if (isLeftToSmpi("allreduce", request)) {
    return smpiVersionOf<PMPI_Iallreduce>(__func__)(sent, data, count, type, op, handle, request);
  }
  return reduceForEach(sent, data, count, type, op, handle, request, allreduce);
}

int PMPI_Iscan(const void* sent, void* data, int count, MPI_Datatype type, MPI_Op op,
               MPI_Comm handle, MPI_Request* request) {
  return reduceForEach(sent, data, count, type, op, handle, request,
                       [](Peers& peers, Payload own, const Reduction& reduction) {
                         return scan(peers, std::move(own), reduction, true);
                       });
}

int PMPI_Iexscan(const void* sent, void* data, int count, MPI_Datatype type, MPI_Op op,
                 MPI_Comm handle, MPI_Request* request) {
  return reduceForEach(sent, data, count, type, op, handle, request,
                       [](Peers& peers, Payload own, const Reduction& reduction) {
                         return scan(peers, std::move(own), reduction, false);
                       });
}

int PMPI_Ireduce_scatter(const void* sent, void* data, const int* counts, MPI_Datatype type,
                         MPI_Op op, MPI_Comm handle, MPI_Request* request) {
  if (isLeftToSmpi("reduce_scatter", request)) {
    return smpiVersionOf<PMPI_Ireduce_scatter>(__func__)(sent, data, counts, type, op, handle,
                                                         request);
  }
  return answerCollective(handle, request, [&](const Communicator& comm) {
    return reduceIntoBlocks(comm, sent, data, {counts, counts + comm.size()}, type, op);
  });
}

int PMPI_Ireduce_scatter_block(const void* sent, void* data, int count, MPI_Datatype type,
                               MPI_Op op, MPI_Comm handle, MPI_Request* request) {
  if (isLeftToSmpi("reduce_scatter", request)) {
    return smpiVersionOf<PMPI_Ireduce_scatter_block>(__func__)(sent, data, count, type, op, handle,
                                                               request);
  }
  return answerCollective(handle, request, [&](const Communicator& comm) {
    return reduceIntoBlocks(comm, sent, data, std::vector<int>(comm.size(), count), type, op);
  });
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

}  // namespace fabricsim::mpi
