#pragma once

#include <algorithm>
#include <memory>

#include "fabricsim/sim/programs/collectives/collectives.hpp"

// The algorithms, each among the ranks of one line.

namespace fabricsim {

/// Bytes that start out undefined, so that they take no memory until they are written.
class Scratch {
 public:
  explicit Scratch(std::size_t size)
      : memory_(static_cast<std::byte*>(::operator new(size))), size_(size) {}

  Bytes bytes() const { return {memory_.get(), size_}; }

 private:
  struct Release {
    void operator()(std::byte* memory) const { ::operator delete(memory); }
  };

  std::unique_ptr<std::byte, Release> memory_;
  std::size_t size_;
};

/// `size` ranks that lie `stride` apart, as one of them sees them. Places count from 0, and wrap.
class Line {
 public:
  Line(Process& process, int stride, int size)
      : process_(process), stride_(stride), size_(size), place_(process.rank() / stride % size) {}

  int size() const { return size_; }
  int place() const { return place_; }
  int wrap(int place) const { return (place % size_ + size_) % size_; }

  /// Those of `count` places from `first` on, when whole elements are dealt out evenly.
  Bytes shares(Bytes data, int first, int count = 1, std::size_t elementBytes = 1) const {
    const auto start = [&](std::size_t place) {
      return data.size() / elementBytes * place / size_ * elementBytes;
    };
    return data.subspan(start(wrap(first)), start(wrap(first) + count) - start(wrap(first)));
  }

  // These leave the memory untouched where messages carry no bytes.
  void copy(Bytes from, Bytes to) const {
    if (process_.carriesBytes()) {
      std::ranges::copy(from, to.begin());
    }
  }
  void rotate(Bytes data, std::size_t toFront) const {
    if (process_.carriesBytes()) {
      std::rotate(data.begin(), data.begin() + toFront, data.end());
    }
  }
  void combine(Reduction reduction, Bytes into, Bytes other) const {
    if (process_.carriesBytes()) {
      reduction.combine(into, other);
    }
  }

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
void reduceAndScatterOn(const Line& line, Bytes data, Reduction reduction);

// By exchanges among all, in exchange_algorithms.cpp.
void allReduceOn(const Line& line, Algorithm algorithm, Bytes data, Reduction reduction);
void reduceScatterOn(const Line& line, Algorithm algorithm, Bytes data, Reduction reduction);
void allGatherOn(const Line& line, Algorithm algorithm, Bytes blocks);
void allToAllOn(const Line& line, Algorithm algorithm, Bytes blocks);

}  // namespace fabricsim
