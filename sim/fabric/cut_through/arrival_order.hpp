#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "fabricsim/sim/fabric/packet_view.hpp"

namespace fabricsim {

struct Arrival {
  PortId entry;
  PacketId packet;
};

/// Sorts one cycle's arrivals by their ports, of which each has at most one. It sets a bit for each
/// port and reads the bits back, which takes no comparisons.
class ArrivalOrder {
 public:
  explicit ArrivalOrder(std::uint32_t portCount)
      : packets_(portCount), ports_(portCount / inWord + 1), words_(ports_.size() / inWord + 1) {}

  void sort(std::span<Arrival> arrivals) {
    if (arrivals.size() < 2) {
      return;
    }
    for (const auto [entry, packet] : arrivals) {
      packets_[entry] = packet;
      ports_[entry.value / inWord] |= bitOf(entry.value);
      words_[entry.value / inWord / inWord] |= bitOf(entry.value / inWord);
    }
    auto next = arrivals.begin();
    for (std::uint32_t group = 0; next != arrivals.end(); ++group) {
      for (std::uint64_t words = std::exchange(words_[group], 0); words != 0; words &= words - 1) {
        const std::uint32_t word = group * inWord + std::countr_zero(words);
        for (std::uint64_t ports = std::exchange(ports_[word], 0); ports != 0; ports &= ports - 1) {
          const PortId entry(word * inWord + std::countr_zero(ports));
          *next++ = {entry, packets_[entry]};
        }
      }
    }
  }

 private:
  static constexpr std::uint32_t inWord = 64;
  static std::uint64_t bitOf(std::uint32_t index) { return std::uint64_t{1} << index % inWord; }

  IdVector<PortId, PacketId> packets_;
  std::vector<std::uint64_t> ports_;
  /// A bit for each word of `ports_` that is not 0.
  std::vector<std::uint64_t> words_;
};

}  // namespace fabricsim
