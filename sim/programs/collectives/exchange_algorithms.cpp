#include <algorithm>
#include <bit>

#include "fabricsim/sim/programs/collectives/line.hpp"

namespace fabricsim {
namespace {

/// The share of a place, when whole elements are dealt out as evenly as possible.
Bytes shareOf(const Line& line, Bytes data, int place, std::size_t elementBytes = 1) {
  const auto start = [&](std::size_t index) {
    return data.size() / elementBytes * index / line.size() * elementBytes;
  };
  const auto index = static_cast<std::size_t>(line.wrap(place));
  return data.subspan(start(index), start(index + 1) - start(index));
}

/// Brings the block of place `first` to the front.
void rotateBlocks(const Line& line, Bytes blocks, int first) {
  std::rotate(blocks.begin(), shareOf(line, blocks, first).begin(), blocks.end());
}

/// The ranks beyond the greatest power of two hand their data to a partner, and get the result
/// back.
void allReduceByDoubling(const Line& line, Bytes data, Reduction reduction) {
  const int own = line.place();
  const auto core = static_cast<int>(std::bit_floor<unsigned>(line.size()));
  if (own >= core) {
    line.send(own - core, data);
    line.receive(own - core, data);
    return;
  }
  std::vector<std::byte> received(data.size());
  const bool hasPartner = own + core < line.size();
  if (hasPartner) {
    line.receive(own + core, received);
    reduction.combine(data, received);
  }
  for (int distance = 1; distance < core; distance *= 2) {
    line.exchange(own ^ distance, data, own ^ distance, received);
    reduction.combine(data, received);
  }
  if (hasPartner) {
    line.send(own + core, data);
  }
}

void gatherRoundRing(const Line& line, Bytes data, std::size_t elementBytes) {
  const int own = line.place();
  for (int step = 0; step + 1 < line.size(); ++step) {
    line.exchange(own + 1, shareOf(line, data, own - step, elementBytes), own - 1,
                  shareOf(line, data, own - step - 1, elementBytes));
  }
}

/// Each share is summed on its way round to its own place, and then goes round again.
void allReduceByRing(const Line& line, Bytes data, Reduction reduction) {
  const int own = line.place();
  std::vector<std::byte> received;
  for (int step = 1; step < line.size(); ++step) {
    const Bytes incoming = shareOf(line, data, own - step - 1, reduction.elementBytes);
    received.resize(incoming.size());
    line.exchange(own + 1, shareOf(line, data, own - step, reduction.elementBytes), own - 1,
                  received);
    reduction.combine(incoming, received);
  }
  gatherRoundRing(line, data, reduction.elementBytes);
}

/// Bruck's form of doubling, which suits any number of ranks.
void allGatherByDoubling(const Line& line, Bytes blocks) {
  const int own = line.place();
  const std::size_t blockBytes = blocks.size() / line.size();
  rotateBlocks(line, blocks, own);
  for (int held = 1; held < line.size(); held *= 2) {
    const std::size_t length = std::min(held, line.size() - held) * blockBytes;
    line.exchange(own - held, blocks.first(length), own + held,
                  blocks.subspan(held * blockBytes, length));
  }
  rotateBlocks(line, blocks, -own);
}

/// Bruck's: a block that must go d places on moves by each power of two in d.
void allToAllByDoubling(const Line& line, Bytes blocks) {
  const int own = line.place();
  rotateBlocks(line, blocks, own);
  std::vector<std::byte> out;
  std::vector<std::byte> in;
  for (int distance = 1; distance < line.size(); distance *= 2) {
    const auto forEachMoving = [&](auto visit) {
      for (int index = distance; index < line.size(); index = (index + 1) | distance) {
        visit(shareOf(line, blocks, index));
      }
    };
    out.clear();
    forEachMoving([&](Bytes block) { out.insert(out.end(), block.begin(), block.end()); });
    in.resize(out.size());
    line.exchange(own + distance, out, own - distance, in);
    auto next = in.begin();
    forEachMoving([&](Bytes block) {
      next = std::ranges::copy_n(next, std::ssize(block), block.begin()).in;
    });
  }
  out.assign(blocks.begin(), blocks.end());
  for (int index = 0; index < line.size(); ++index) {
    std::ranges::copy(shareOf(line, out, index), shareOf(line, blocks, own - index).begin());
  }
}

/// In step s, every rank sends straight to the one s places away. Among an even number, the odd
/// places count backwards, so that a ring carries data both ways round.
void allToAllByShifts(const Line& line, Bytes blocks) {
  const int own = line.place();
  const bool bothWays = line.size() % 2 == 0;
  std::vector<std::byte> out(blocks.begin(), blocks.end());
  for (int step = 1; step < line.size(); ++step) {
    const int offset = bothWays && own % 2 == 1 ? -step : step;
    const int from = bothWays && step % 2 == 1 ? own + offset : own - offset;
    line.exchange(own + offset, shareOf(line, out, own + offset), from,
                  shareOf(line, blocks, from));
  }
}

}  // namespace

void allReduceOn(const Line& line, Algorithm algorithm, Bytes data, Reduction reduction) {
  if (algorithm == Algorithm::RecursiveDoubling) {
    allReduceByDoubling(line, data, reduction);
  } else if (algorithm == Algorithm::Ring) {
    allReduceByRing(line, data, reduction);
  } else {
    reduceOn(line, algorithm, data, reduction, 0);
    broadcastOn(line, algorithm, data, 0);
  }
}

void allGatherOn(const Line& line, Algorithm algorithm, Bytes blocks) {
  if (algorithm == Algorithm::RecursiveDoubling) {
    allGatherByDoubling(line, blocks);
  } else if (algorithm == Algorithm::Ring) {
    gatherRoundRing(line, blocks, 1);
  } else {
    gatherAndBroadcastOn(line, blocks);
  }
}

/// In Bruck's algorithm each rank's blocks travel down a binomial tree, so it stands for both.
void allToAllOn(const Line& line, Algorithm algorithm, Bytes blocks) {
  if (algorithm == Algorithm::Ring) {
    allToAllByShifts(line, blocks);
  } else {
    allToAllByDoubling(line, blocks);
  }
}

}  // namespace fabricsim
