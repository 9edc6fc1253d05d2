#pragma once

#include "fabricsim/sim/programs/collectives/collectives.hpp"

// The algorithms, each among the ranks of one line.

namespace fabricsim {

/// `size` ranks that lie `stride` apart, as one of them sees them. Places count from 0, and wrap.
class Line {
 public:
  Line(Process& process, int stride, int size)
      : process_(process), stride_(stride), size_(size), place_(process.rank() / stride % size) {}

  int size() const { return size_; }
  int place() const { return place_; }
  int wrap(int place) const { return (place % size_ + size_) % size_; }

  void send(int to, ConstRegion data) const { process_.send(rankAt(to), data, tag); }
  void receive(int from, Region data) const { process_.receive(rankAt(from), data, tag); }
  void exchange(int to, ConstRegion out, int from, Region in) const {
    Request receiving = process_.startReceive(rankAt(from), in, tag);
    send(to, out);
    process_.wait(std::move(receiving));
  }

 private:
  static constexpr int tag = -1;

  int rankAt(int place) const { return process_.rank() + (wrap(place) - place_) * stride_; }

  Process& process_;
  int stride_;
  int size_;
  int place_;
};

// Along trees, in tree_algorithms.cpp.
void broadcastOn(const Line& line, Algorithm algorithm, Bytes data, int root);
void reduceOn(const Line& line, Algorithm algorithm, Bytes data, Reduction reduction, int root);
/// By a binomial tree, to place 0 and back.
void gatherAndBroadcastOn(const Line& line, Bytes blocks);

// By exchanges among all, in exchange_algorithms.cpp.
void allReduceOn(const Line& line, Algorithm algorithm, Bytes data, Reduction reduction);
void allGatherOn(const Line& line, Algorithm algorithm, Bytes blocks);
void allToAllOn(const Line& line, Algorithm algorithm, Bytes blocks);

}  // namespace fabricsim
