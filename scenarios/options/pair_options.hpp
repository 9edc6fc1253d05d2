#pragma once

#include <optional>
#include <string>

#include "fabricsim/base/options.hpp"
#include "fabricsim/topologies/network.hpp"

namespace fabricsim {

struct NodePair {
  NodeId from;
  NodeId to;
};

/// --from and --to, for a study of one pair of nodes.
struct PairOptions {
  void declare(OptionSet& options);

  bool given() const { return from || to; }
  /// An end that is left out is the first node, or the first of those farthest from the other end.
  /// Throws an InputError unless they are two different nodes.
  NodePair parse(const Network& network) const;

  std::optional<std::string> from;
  std::optional<std::string> to;
};

}  // namespace fabricsim
