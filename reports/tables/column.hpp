#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fabricsim {

/// The name of a column that a study writes and its charts read, with the type that they read.
template <typename Value>
struct Column {
  constexpr operator std::string_view() const { return name; }

  std::string_view name;
  /// A greater number in a file is refused.
  double most = 1e300;
};

using TextColumn = Column<std::string>;
using NumberColumn = Column<double>;
/// Its cell may be empty, and a file may lack it.
using OptionalColumn = Column<std::optional<double>>;
/// Likewise.
using TruthColumn = Column<std::optional<bool>>;

/// A measured value, with the ends of its confidence interval.
struct EstimateColumns {
  OptionalColumn value;
  OptionalColumn low;
  OptionalColumn high;
};

/// The columns that several studies have.
namespace columns {
inline constexpr TextColumn topology{"topology"};
inline constexpr TextColumn router{"router"};
inline constexpr TextColumn faultKind{"fault_kind"};
inline constexpr NumberColumn faultRate{"fault_rate", 1};
inline constexpr NumberColumn nodes{"nodes"};
inline constexpr NumberColumn delivered{"delivered"};
inline constexpr NumberColumn lostEndpoint{"lost_endpoint"};
inline constexpr NumberColumn lostPartition{"lost_partition"};
inline constexpr NumberColumn lostRouter{"lost_router"};
/// The names of the columns that hold the settings which were given several values.
inline constexpr TextColumn varied{"varied"};
}  // namespace columns

}  // namespace fabricsim
