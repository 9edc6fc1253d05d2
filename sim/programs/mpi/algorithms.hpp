#pragma once

#include <functional>

#include "fabricsim/sim/programs/mpi/payload.hpp"

// MPI's collectives as one rank runs them. Each is right for any number of ranks and of bytes, and
// sends nothing where there are no bytes. Datatypes are the caller's concern.

namespace fabricsim::mpi {

/// The ranks of a communicator, as one of them reaches the others during one collective.
class Peers {
 public:
  Peers(int rank, int size) : rank_(rank), size_(size) {}
  virtual ~Peers() = default;

  int rank() const { return rank_; }
  int size() const { return size_; }

  virtual void startSend(int to, Payload payload) = 0;
  virtual void startReceive(int from, std::size_t bytes) = 0;
  /// Waits for all that was started, and gives what was received in the order of starting.
  virtual std::vector<Payload> finish() = 0;

 private:
  int rank_;
  int size_;
};

struct Reduction {
  std::size_t elementBytes;
  bool commutes;
  /// The first operand comes from the lower ranks.
  std::function<Payload(const Payload&, const Payload&)> combine;
};

/// The bytes of each rank's block.
using BlockSizes = std::vector<std::size_t>;

void barrier(Peers& peers);

/// Only the root's data count.
Payload broadcast(Peers& peers, Payload data, std::size_t bytes, int root);

/// Only the root gets a result.
Payload gather(Peers& peers, Payload block, int root);
/// Only the root knows the sizes, and gets a result.
std::vector<Payload> gatherUneven(Peers& peers, const Payload& block, const BlockSizes& sizes,
                                  int root);

/// Only the root's blocks count. `bytes` is the size of the caller's own.
Payload scatter(Peers& peers, Payload blocks, std::size_t bytes, int root);
Payload scatterUneven(Peers& peers, const std::vector<Payload>& blocks, std::size_t bytes,
                      int root);

Payload allgather(Peers& peers, Payload block, const BlockSizes& sizes);

Payload allToAll(Peers& peers, const Payload& blocks);
std::vector<Payload> allToAllUneven(Peers& peers, const std::vector<Payload>& blocks,
                                    const BlockSizes& sizesReceived);

/// Only the root's result counts.
Payload reduce(Peers& peers, Payload data, const Reduction& reduction, int root);
Payload allreduce(Peers& peers, Payload data, const Reduction& reduction);
Payload reduceScatter(Peers& peers, Payload data, const BlockSizes& sizes,
                      const Reduction& reduction);

/// Without its own data, rank 0 gets no bytes.
Payload scan(Peers& peers, Payload data, const Reduction& reduction, bool includesOwn);

}  // namespace fabricsim::mpi
