#pragma once

#include <cstddef>
#include <vector>

#include "fabricsim/base/ids.hpp"

namespace fabricsim {

/// A table over all switches for each destination, made when it is first asked for. All tables
/// together would be quadratic, so past a budget they are forgotten and made again.
template <typename Entry>
class TableCache {
 public:
  using Table = IdVector<SwitchId, Entry>;

  explicit TableCache(std::size_t switchCount) : tables_(switchCount) {}

  /// Valid until the next call.
  template <typename Make>
  const Table& get(SwitchId destination, Make make) {
    if (tables_[destination].empty()) {
      bytes_ += tables_.size() * sizeof(Entry);
      if (bytes_ > mostBytes) {
        tables_ = IdVector<SwitchId, Table>(tables_.size());
        bytes_ = 0;
      }
      tables_[destination] = make();
    }
    return tables_[destination];
  }

 private:
  static constexpr std::size_t mostBytes = 256 << 20;

  IdVector<SwitchId, Table> tables_;
  std::size_t bytes_ = 0;
};

}  // namespace fabricsim
