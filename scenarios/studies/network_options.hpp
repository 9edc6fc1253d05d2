#pragma once

#include <memory>
#include <string>
#include <vector>

#include "fabricsim/scenarios/catalog.hpp"
#include "fabricsim/topologies/files/network_file.hpp"

namespace fabricsim {

using TopologyPointer = std::shared_ptr<const Topology>;

/// The NET arguments: specs and files.
struct NetworkOptions {
  void declare(OptionSet& options);

  /// At least one, without repeats. It warns of doubts about a file.
  std::vector<TopologyPointer> parseAll(const Catalog& catalog) const;
  TopologyPointer parseOne(const Catalog& catalog) const;

  std::vector<std::string> specs;
  ReadSettings reading;
};

}  // namespace fabricsim
