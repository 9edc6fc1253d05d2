#include "fabricsim/sim/programs/collectives/collective_run.hpp"

#include "fabricsim/sim/programs/test_data.hpp"
#include "fabricsim/sim/traffic/traffic.hpp"

namespace fabricsim {
namespace {

RandomStream dataOf(int from, int to = 0) { return RandomStream(from).branch(to); }

bool hasBlocks(Collective collective) {
  return collective == Collective::AllGather || collective == Collective::AllToAll;
}

/// The program of every rank. Each of its parts tells whether the rank's data is right.
class CollectiveProgram {
 public:
  CollectiveProgram(const CollectiveTask& task, int ranks, int flitBytes)
      : task_(task),
        // A barrier's flit carries a sum, which proves that each rank has heard from all.
        bytes_(task.collective == Collective::Barrier ? std::min(8, flitBytes) : task.bytes) {
    if (!hasBlocks(task.collective) && task.collective != Collective::Transfer) {
      sum_.resize(bytes_);
      std::vector<std::byte> data(bytes_);
      for (int rank = 0; rank < ranks; ++rank) {
        fillWithTestData(data, dataOf(rank));
        std::ranges::transform(sum_, data, sum_.begin(), [](std::byte left, std::byte right) {
          return static_cast<std::byte>(static_cast<int>(left) + static_cast<int>(right));
        });
      }
    }
  }

  bool run(Process& process) const {
    if (task_.collective == Collective::Transfer) {
      return transfer(process);
    }
    return hasBlocks(task_.collective) ? moveBlocks(process) : moveOne(process);
  }

 private:
  bool transfer(Process& process) const {
    const bool takesPart = process.rank() == task_.root || process.rank() == task_.peer;
    std::vector<std::byte> data(takesPart ? bytes_ : 0);
    if (process.rank() == task_.root) {
      fillWithTestData(data, dataOf(task_.root));
      process.send(task_.peer, data);
    } else if (takesPart) {
      process.receive(task_.root, data);
    }
    return holdsTestData(data, dataOf(task_.root));
  }

  bool moveOne(Process& process) const {
    Collectives collectives(process, task_.method);
    std::vector<std::byte> data(bytes_);
    fillWithTestData(data, dataOf(process.rank()));
    if (task_.collective == Collective::Broadcast) {
      collectives.broadcast(data, task_.root);
      return holdsTestData(data, dataOf(task_.root));
    }
    if (task_.collective == Collective::Reduce) {
      collectives.reduce(data, sumOf<std::uint8_t>, task_.root);
      return process.rank() != task_.root || data == sum_;
    }
    collectives.allReduce(data, sumOf<std::uint8_t>);
    return data == sum_;
  }

  bool moveBlocks(Process& process) const {
    Collectives collectives(process, task_.method);
    const int own = process.rank();
    const bool gathers = task_.collective == Collective::AllGather;
    std::vector<std::byte> data(bytes_ * process.size());
    const auto block = [&](int rank) { return Bytes(data).subspan(rank * bytes_, bytes_); };
    if (gathers) {
      fillWithTestData(block(own), dataOf(own));
      collectives.allGather(data);
    } else {
      for (int rank = 0; rank < process.size(); ++rank) {
        fillWithTestData(block(rank), dataOf(own, rank));
      }
      collectives.allToAll(data);
    }
    bool correct = true;
    for (int rank = 0; rank < process.size(); ++rank) {
      correct = correct && holdsTestData(block(rank), dataOf(rank, gathers ? 0 : own));
    }
    return correct;
  }

  CollectiveTask task_;
  std::size_t bytes_;
  std::vector<std::byte> sum_;
};

}  // namespace

std::optional<Algorithm> CollectiveTask::algorithm() const {
  if (collective == Collective::Transfer) {
    return std::nullopt;
  }
  if (collective == Collective::Broadcast || collective == Collective::Reduce) {
    return method.algorithm.value_or(usualForTrees);
  }
  return method.algorithm.value_or(hasBlocks(collective) ? usualForBlocks : usualForAllReduce);
}

double CollectiveTask::memoryBytes(double ranks) const {
  const auto size = static_cast<double>(bytes);
  switch (collective) {
    case Collective::Barrier:
      return 0;
    case Collective::Transfer:
      return 2 * size;
    case Collective::AllGather:
      return ranks * ranks * size;
    case Collective::AllToAll:
      return 3 * ranks * ranks * size;
    default:
      return 2 * ranks * size;
  }
}

CollectiveResult runCollective(Navigator& navigator, const MachineConfig& config,
                               const CollectiveTask& task) {
  const auto ranks = static_cast<int>(liveNodes(navigator.faults()).size());
  const CollectiveProgram program(task, ranks, config.flitBytes);
  int correctRanks = 0;
  RunResult run = runProgram(navigator, config, [&](Process& process) {
    const bool correct = program.run(process);
    correctRanks += correct ? 1 : 0;
  });
  return {std::move(run), correctRanks == ranks};
}

}  // namespace fabricsim
