#pragma once

#include <functional>
#include <string>

#include "fabricsim/routing/navigator.hpp"
#include "fabricsim/routing/paths/balanced_table.hpp"

namespace fabricsim {

/// A router's routes as forwarding tables, for switches that have one virtual lane.
class ExportedTables {
 public:
  using Sink = std::function<void(std::string_view)>;

  /// Throws an InputError if no table can express them.
  explicit ExportedTables(Navigator navigator);

  /// Each also tells the user whether the tables can deadlock.
  void writeLfts(const Sink& write) const;
  void writeCsv(const Sink& write) const;

 private:
  std::string tellVerdict() const;

  const FaultSet& faults_;
  std::string routerName_;
  ForwardingTable table_;
};

}  // namespace fabricsim
