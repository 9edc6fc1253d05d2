#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "fabricsim/sim/cycle.hpp"

namespace fabricsim {

/// Counts each number of cycles exactly, so histograms merge without loss.
class Histogram {
 public:
  struct Bin {
    Cycle value;
    std::uint64_t count;
  };

  void add(Cycle value, std::uint64_t count = 1);

  /// Those that are not empty, in order of value.
  std::vector<Bin> bins() const;

  /// The least value that `percent` of the counts do not exceed; nothing if it is empty.
  std::optional<Cycle> percentile(int percent) const;
  /// The same in thousandths.
  std::optional<Cycle> permille(int thousandths) const;

 private:
  std::vector<std::uint64_t> small_;
  std::map<Cycle, std::uint64_t> large_;
  std::uint64_t total_ = 0;
};

}  // namespace fabricsim
