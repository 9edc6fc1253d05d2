#include "fabricsim/sim/load/histogram.hpp"

#include <algorithm>

namespace fabricsim {

void Histogram::add(Cycle value, std::uint64_t count) {
  constexpr Cycle firstLarge = 1 << 20;
  total_ += count;
  if (value >= firstLarge) {
    large_[value] += count;
    return;
  }
  small_.resize(std::max<std::size_t>(small_.size(), value + 1));
  small_[value] += count;
}

std::vector<Histogram::Bin> Histogram::bins() const {
  std::vector<Bin> all;
  for (std::size_t value = 0; value < small_.size(); ++value) {
    if (small_[value] > 0) {
      all.push_back({static_cast<Cycle>(value), small_[value]});
    }
  }
  for (const auto& [value, count] : large_) {
    all.push_back({value, count});
  }
  return all;
}

std::optional<Cycle> Histogram::percentile(int percent) const { return permille(10 * percent); }

std::optional<Cycle> Histogram::permille(int thousandths) const {
  std::uint64_t soFar = 0;
  for (const Bin& bin : bins()) {
    soFar += bin.count;
    if (1000 * soFar >= thousandths * total_) {
      return bin.value;
    }
  }
  return std::nullopt;
}

}  // namespace fabricsim
