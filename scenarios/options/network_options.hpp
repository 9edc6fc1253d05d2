#pragma once

#include <memory>
#include <string>
#include <vector>

#include "fabricsim/scenarios/studies/catalog.hpp"
#include "fabricsim/topologies/files/network_file.hpp"

namespace fabricsim {

using TopologyPointer = std::shared_ptr<const Topology>;

/// The NET arguments: specs and files.
struct NetworkOptions {
  /// A file whose name looks like a spec can be given as ./name.
  static bool namesFile(std::string_view text);

  void declare(OptionSet& options, Option::PathTest isFile = namesFile);
  /// For a command whose words are something else, and that takes one network after a flag.
  void declareAs(OptionSet& options, std::string flag);

  /// Both of those also declare how files are read, and which links are slow.
  void declareLinks(OptionSet& options);

  /// Whether a study with these options reads networks.
  static bool areAmong(const OptionSet& options);
  static bool slowDownLinks(const OptionSet& options);

  /// For a study that compares networks.
  void declareLabels(OptionSet& options);

  /// At least one, without repeats. It warns of doubts about a file. It also settles the command's
  /// units, so options that may have those must not be read before.
  std::vector<TopologyPointer> parseAll(const Catalog& catalog) const;
  TopologyPointer parseOne(const Catalog& catalog) const;

  std::vector<std::string> specs;
  ReadSettings reading;
  /// None, or the name that each network has in results and figures.
  std::vector<std::string> labels;
  /// Such as "2-3=25%".
  std::vector<std::string> slowLinks;
};

}  // namespace fabricsim
