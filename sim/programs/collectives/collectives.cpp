#include "fabricsim/sim/programs/collectives/collectives.hpp"

#include "fabricsim/sim/programs/collectives/line.hpp"

namespace fabricsim {

bool canRunByDimension(const Topology& topology, std::size_t ranks) {
  return ranks == topology.size().nodes && !topology.nodeArrangement().sides.empty();
}

Collectives::Collectives(Process& process, CollectiveMethod method)
    : process_(process), algorithm_(method.algorithm) {
  const Topology& topology = process.network().topology();
  if (!method.byDimension || !canRunByDimension(topology, process.size())) {
    sides_ = {process.size()};
    return;
  }
  for (const std::int64_t side : topology.nodeArrangement().sides) {
    if (side > 1) {
      sides_.push_back(static_cast<int>(side));
    }
  }
}

void Collectives::checkRoot(int root) const {
  if (root < 0 || root >= process_.size()) {
    throw InputError("the root {} is not among the ranks 0 to {}", root, process_.size() - 1);
  }
}

std::size_t Collectives::blockBytes(Bytes blocks) const {
  if (blocks.size() % process_.size() != 0) {
    throw InputError(
        "{} bytes are not {} equal blocks, one for each rank; give a multiple of the number of "
        "ranks",
        blocks.size(), process_.size());
  }
  return blocks.size() / process_.size();
}

/// The data fills the root's line, then its plane, and so on.
void Collectives::broadcast(Bytes data, int root) {
  checkRoot(root);
  int stride = 1;
  for (const int side : sides_) {
    if (process_.rank() / (stride * side) == root / (stride * side)) {
      broadcastOn({process_, stride, side}, algorithm_.value_or(usualForTrees), data,
                  root / stride % side);
    }
    stride *= side;
  }
}

void Collectives::reduce(Bytes data, Reduction reduction, int root) {
  checkRoot(root);
  int stride = process_.size();
  for (auto side = sides_.rbegin();
       side != sides_.rend() && process_.rank() / stride == root / stride; ++side) {
    stride /= *side;
    reduceOn({process_, stride, *side}, algorithm_.value_or(usualForTrees), data, reduction,
             root / stride % *side);
  }
}

void Collectives::allReduce(Bytes data, Reduction reduction) {
  int stride = 1;
  for (const int side : sides_) {
    allReduceOn({process_, stride, side}, algorithm_.value_or(usualForAllReduce), data, reduction);
    stride *= side;
  }
}

/// Each axis, the slowest first, leaves a rank with a share of what it had before.
Bytes Collectives::reduceScatter(Bytes data, Reduction reduction) {
  int stride = process_.size();
  for (auto side = sides_.rbegin(); side != sides_.rend(); ++side) {
    stride /= *side;
    const Line line(process_, stride, *side);
    reduceScatterOn(line, algorithm_.value_or(usualForBlocks), data, reduction);
    data = line.shares(data, line.place(), 1, reduction.elementBytes);
  }
  return data;
}

void Collectives::allGather(Bytes blocks) {
  const std::size_t block = blockBytes(blocks);
  int stride = 1;
  for (const int side : sides_) {
    const int span = stride * side;
    allGatherOn({process_, stride, side}, algorithm_.value_or(usualForBlocks),
                blocks.subspan(block * (process_.rank() - process_.rank() % span), block * span));
    stride = span;
  }
}

/// Each axis swaps one coordinate of a block's index with that of the rank that holds it.
void Collectives::allToAll(Bytes blocks) {
  std::size_t run = blockBytes(blocks);
  int stride = 1;
  const Scratch room(sides_.size() > 1 ? blocks.size() : 0);
  const Bytes packed = room.bytes();
  for (const int side : sides_) {
    const Line line(process_, stride, side);
    if (packed.empty()) {
      allToAllOn(line, algorithm_.value_or(usualForBlocks), blocks);
    } else {
      const std::size_t share = blocks.size() / side;
      const auto forPlace = [&](int place) {
        return Region(&blocks[place * run], run, run * side, share / run);
      };
      for (int place = 0; place < side && process_.carriesBytes(); ++place) {
        forPlace(place).read(0, packed.subspan(place * share, share));
      }
      allToAllOn(line, algorithm_.value_or(usualForBlocks), packed);
      for (int place = 0; place < side && process_.carriesBytes(); ++place) {
        forPlace(place).write(0, packed.subspan(place * share, share));
      }
    }
    stride *= side;
    run *= side;
  }
}

}  // namespace fabricsim
