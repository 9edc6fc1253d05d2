#include "fabricsim/sim/programs/mpi/algorithms.hpp"

#include <bit>
#include <numeric>

namespace fabricsim::mpi {
namespace {

// From these sizes on, the bytes that an algorithm moves count for more than its steps.
constexpr std::size_t leastBlockSentDirectly = 512;
constexpr std::size_t leastBlockInRing = 8192;
constexpr std::size_t leastBlockSentInTurn = 65536;
constexpr std::size_t leastBytesReducedInParts = 4096;

constexpr int nobody = -1;

/// The rank that is `distance` beyond another, round the ring of all.
int beyond(const Peers& peers, int rank, int distance) {
  return (rank + distance + peers.size()) % peers.size();
}

int beyond(const Peers& peers, int distance) { return beyond(peers, peers.rank(), distance); }

/// Both ends know the size of a message, so both leave out one that is empty.
Payload sendAndReceive(Peers& peers, int to, const Payload& payload, int from, std::size_t bytes) {
  if (from != nobody && bytes > 0) {
    peers.startReceive(from, bytes);
  }
  if (to != nobody && payload.size() > 0) {
    peers.startSend(to, payload);
  }
  const std::vector<Payload> received = peers.finish();
  return received.empty() ? Payload() : received.front();
}

void sendTo(Peers& peers, int to, const Payload& payload) {
  sendAndReceive(peers, to, payload, nobody, 0);
}

Payload receiveFrom(Peers& peers, int from, std::size_t bytes) {
  return sendAndReceive(peers, nobody, {}, from, bytes);
}

/// Where each block starts, and the last one ends, if the caller's own comes first.
std::vector<std::size_t> startsFromOwn(const Peers& peers, const BlockSizes& sizes) {
  std::vector<std::size_t> starts{0};
  for (int distance = 0; distance < peers.size(); ++distance) {
    starts.push_back(starts.back() + sizes[beyond(peers, distance)]);
  }
  return starts;
}

/// A rank's place in a binomial tree. Its children are 1, 2, 4 and so on beyond it.
struct BinomialPlace {
  BinomialPlace(const Peers& peers, int root) {
    const int place = beyond(peers, -root);
    const int reach = place == 0 ? peers.size() : place & -place;
    parent = place == 0 ? nobody : beyond(peers, -reach);
    subtree = std::min(reach, peers.size() - place);
  }

  int farthestChild() const {
    return static_cast<int>(std::bit_floor(static_cast<unsigned>(subtree - 1)));
  }

  int parent;
  /// Its ranks, this one among them.
  int subtree;
};

Payload allgatherInRing(Peers& peers, Payload block, const BlockSizes& sizes) {
  std::vector<Payload> blocks(peers.size());
  blocks[peers.rank()] = block;
  for (int step = 1; step < peers.size(); ++step) {
    const int origin = beyond(peers, -step);
    block = sendAndReceive(peers, beyond(peers, 1), block, beyond(peers, -1), sizes[origin]);
    blocks[origin] = block;
  }
  return Payload::joined(blocks);
}

/// Bruck's algorithm: a block goes a power of two further for each bit of its distance.
Payload allToAllInDoublingSteps(Peers& peers, const Payload& own) {
  const std::size_t bytes = own.size() / peers.size();
  const Payload blocks = own.rotated(peers.rank() * bytes);
  const auto blockAt = [&](int distance) { return blocks.data() + distance * bytes; };
  for (int bit = 1; bit < peers.size(); bit *= 2) {
    const Payload leaving(blocks.size());
    std::size_t size = 0;
    for (int distance = bit; distance < peers.size(); distance = (distance + 1) | bit) {
      std::copy_n(blockAt(distance), bytes, leaving.data() + size);
      size += bytes;
    }
    const Payload coming =
        sendAndReceive(peers, beyond(peers, bit), leaving.part(0, size), beyond(peers, -bit), size);
    size = 0;
    for (int distance = bit; distance < peers.size(); distance = (distance + 1) | bit) {
      std::copy_n(coming.data() + size, bytes, blockAt(distance));
      size += bytes;
    }
  }
  Payload result(blocks.size());
  for (int distance = 0; distance < peers.size(); ++distance) {
    std::copy_n(blockAt(distance), bytes, result.data() + beyond(peers, -distance) * bytes);
  }
  return result;
}

/// Long messages leave when their receives are posted. If all were started at once, all ranks would
/// send to the earliest rank first, then to the next, and so on.
Payload allToAllInTurn(Peers& peers, const Payload& own) {
  const std::vector<Payload> blocks = own.split(peers.size());
  std::vector<Payload> received = blocks;
  for (int distance = 1; distance < peers.size(); ++distance) {
    const int to = beyond(peers, distance);
    const int from = beyond(peers, -distance);
    received[from] = sendAndReceive(peers, to, blocks[to], from, blocks[to].size());
  }
  return Payload::joined(received);
}

/// Recursive doubling. The first ranks pair up beforehand, until a power of two is left.
Payload allreduceWhole(Peers& peers, Payload data, const Reduction& reduction) {
  const int rank = peers.rank();
  const auto players = static_cast<int>(std::bit_floor(static_cast<unsigned>(peers.size())));
  const int pairs = peers.size() - players;
  const bool isPaired = rank < 2 * pairs;
  if (isPaired && rank % 2 == 0) {
    return sendAndReceive(peers, rank + 1, data, rank + 1, data.size());
  }
  if (isPaired) {
    data = reduction.combine(receiveFrom(peers, rank - 1, data.size()), data);
  }
  for (int bit = 1; bit < players; bit *= 2) {
    const int player = (isPaired ? rank / 2 : rank - pairs) ^ bit;
    const int partner = player < pairs ? 2 * player + 1 : player + pairs;
    const Payload other = sendAndReceive(peers, partner, data, partner, data.size());
    data = partner < rank ? reduction.combine(other, data) : reduction.combine(data, other);
  }
  if (isPaired) {
    sendTo(peers, rank - 1, data);
  }
  return data;
}

}  // namespace

void barrier(Peers& peers) {
  for (int distance = 1; distance < peers.size(); distance *= 2) {
    peers.startReceive(beyond(peers, -distance), 0);
    peers.startSend(beyond(peers, distance), {});
    peers.finish();
  }
}

Payload broadcast(Peers& peers, Payload data, std::size_t bytes, int root) {
  const BinomialPlace place(peers, root);
  if (place.parent != nobody) {
    data = receiveFrom(peers, place.parent, bytes);
  }
  for (int child = place.farthestChild(); child > 0; child /= 2) {
    sendTo(peers, beyond(peers, child), data);
  }
  return data;
}

Payload gather(Peers& peers, Payload block, int root) {
  const std::size_t bytes = block.size();
  if (bytes >= leastBlockSentDirectly) {
    const BlockSizes sizes(peers.rank() == root ? peers.size() : 0, bytes);
    return Payload::joined(gatherUneven(peers, block, sizes, root));
  }
  const BinomialPlace place(peers, root);
  std::vector<Payload> parts{std::move(block)};
  for (int child = 1; child < place.subtree; child *= 2) {
    parts.push_back(
        receiveFrom(peers, beyond(peers, child), std::min(child, place.subtree - child) * bytes));
  }
  if (place.parent == nobody) {
    return Payload::joined(parts).rotated((peers.size() - root) * bytes);
  }
  sendTo(peers, place.parent, Payload::joined(parts));
  return {};
}

std::vector<Payload> gatherUneven(Peers& peers, const Payload& block, const BlockSizes& sizes,
                                  int root) {
  if (peers.rank() != root) {
    sendTo(peers, root, block);
    return {};
  }
  std::vector<Payload> blocks(peers.size());
  blocks[root] = block;
  return allToAllUneven(peers, blocks, sizes);
}

Payload scatter(Peers& peers, Payload blocks, std::size_t bytes, int root) {
  if (bytes >= leastBlockSentDirectly) {
    return scatterUneven(peers, blocks.split(peers.rank() == root ? peers.size() : 0), bytes, root);
  }
  const BinomialPlace place(peers, root);
  blocks = place.parent == nobody ? blocks.rotated(root * bytes)
                                  : receiveFrom(peers, place.parent, place.subtree * bytes);
  for (int child = place.farthestChild(); child > 0; child /= 2) {
    sendTo(peers, beyond(peers, child),
           blocks.part(child * bytes, std::min(2 * child, place.subtree) * bytes));
  }
  return blocks.part(0, bytes);
}

Payload scatterUneven(Peers& peers, const std::vector<Payload>& blocks, std::size_t bytes,
                      int root) {
  return peers.rank() == root ? allToAllUneven(peers, blocks, BlockSizes(peers.size()))[root]
                              : receiveFrom(peers, root, bytes);
}

Payload allgather(Peers& peers, Payload block, const BlockSizes& sizes) {
  const std::vector<std::size_t> starts = startsFromOwn(peers, sizes);
  if (starts.back() >= leastBlockInRing * peers.size()) {
    return allgatherInRing(peers, std::move(block), sizes);
  }
  // Bruck's algorithm: each step doubles the blocks that a rank holds.
  Payload blocks = std::move(block);
  for (int held = 1; held < peers.size(); held *= 2) {
    const int count = std::min(held, peers.size() - held);
    blocks = Payload::joined(
        {blocks, sendAndReceive(peers, beyond(peers, -held), blocks.part(0, starts[count]),
                                beyond(peers, held), starts[held + count] - starts[held])});
  }
  return blocks.rotated(starts[peers.size() - peers.rank()]);
}

Payload allToAll(Peers& peers, const Payload& blocks) {
  constexpr int leastRanksInSteps = 16;
  const std::size_t bytes = blocks.size() / peers.size();
  if (bytes < leastBlockSentDirectly && peers.size() >= leastRanksInSteps) {
    return allToAllInDoublingSteps(peers, blocks);
  }
  if (bytes >= leastBlockSentInTurn) {
    return allToAllInTurn(peers, blocks);
  }
  return Payload::joined(
      allToAllUneven(peers, blocks.split(peers.size()), BlockSizes(peers.size(), bytes)));
}

std::vector<Payload> allToAllUneven(Peers& peers, const std::vector<Payload>& blocks,
                                    const BlockSizes& sizesReceived) {
  std::vector<int> sources;
  for (int distance = 1; distance < peers.size(); ++distance) {
    if (const int from = beyond(peers, -distance); sizesReceived[from] > 0) {
      peers.startReceive(from, sizesReceived[from]);
      sources.push_back(from);
    }
    if (const int to = beyond(peers, distance); blocks[to].size() > 0) {
      peers.startSend(to, blocks[to]);
    }
  }
  std::vector<Payload> received(peers.size());
  received[peers.rank()] = blocks[peers.rank()];
  for (auto source = sources.begin(); Payload & block : peers.finish()) {
    received[*source++] = std::move(block);
  }
  return received;
}

Payload reduce(Peers& peers, Payload data, const Reduction& reduction, int root) {
  // Only a tree with rank 0 at its top keeps the operands in order.
  const int top = reduction.commutes ? root : 0;
  const BinomialPlace place(peers, top);
  for (int child = 1; child < place.subtree; child *= 2) {
    data = reduction.combine(data, receiveFrom(peers, beyond(peers, child), data.size()));
  }
  const int next = place.parent == nobody && top != root ? root : place.parent;
  const bool awaitsTop = peers.rank() == root && top != root;
  const Payload result = sendAndReceive(peers, next, data, awaitsTop ? top : nobody, data.size());
  return awaitsTop ? result : data;
}

Payload allreduce(Peers& peers, Payload data, const Reduction& reduction) {
  if (!reduction.commutes || data.size() < leastBytesReducedInParts ||
      data.size() < reduction.elementBytes * peers.size()) {
    return allreduceWhole(peers, std::move(data), reduction);
  }
  const std::size_t elements = data.size() / reduction.elementBytes;
  BlockSizes sizes;
  for (int rank = 0; rank < peers.size(); ++rank) {
    sizes.push_back((elements + rank) / peers.size() * reduction.elementBytes);
  }
  return allgather(peers, reduceScatter(peers, std::move(data), sizes, reduction), sizes);
}

Payload reduceScatter(Peers& peers, Payload data, const BlockSizes& sizes,
                      const Reduction& reduction) {
  const std::vector<std::size_t> starts = startsFromOwn(peers, sizes);
  if (!reduction.commutes) {
    data = reduce(peers, std::move(data), reduction, 0);
    std::vector<Payload> blocks;
    for (int rank = 0; peers.rank() == 0 && rank < peers.size(); ++rank) {
      blocks.push_back(data.part(starts[rank], starts[rank + 1]));
    }
    return scatterUneven(peers, blocks, sizes[peers.rank()], 0);
  }
  // Recursive halving round the ring, which needs no power of two: each step hands the farther
  // half of the blocks to the rank whose own block is the first of them.
  data = data.rotated(std::reduce(sizes.begin(), sizes.begin() + peers.rank()));
  for (int held = peers.size(); held > 1; held = (held + 1) / 2) {
    const int kept = (held + 1) / 2;
    const std::size_t bytes = starts[held - kept];
    const Payload other =
        sendAndReceive(peers, beyond(peers, kept), data.part(starts[kept], starts[held]),
                       beyond(peers, -kept), bytes);
    data = Payload::joined(
        {reduction.combine(other, data.part(0, bytes)), data.part(bytes, starts[kept])});
  }
  return data;
}

Payload scan(Peers& peers, Payload data, const Reduction& reduction, bool includesOwn) {
  Payload withoutOwn;
  for (int distance = 1; distance < peers.size(); distance *= 2) {
    const int to = peers.rank() + distance;
    const int from = peers.rank() - distance;
    const Payload lower = sendAndReceive(peers, to < peers.size() ? to : nobody, data,
                                         from >= 0 ? from : nobody, data.size());
    if (from < 0) {
      continue;
    }
    data = reduction.combine(lower, data);
    if (!includesOwn) {
      withoutOwn = distance == 1 ? lower : reduction.combine(lower, withoutOwn);
    }
  }
  return includesOwn ? data : withoutOwn;
}

}  // namespace fabricsim::mpi
