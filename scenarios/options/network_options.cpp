#include "fabricsim/scenarios/options/network_options.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "fabricsim/topologies/families/grid.hpp"
#include "fabricsim/topologies/graph/graph.hpp"
#include "fabricsim/topologies/variant.hpp"

namespace fabricsim {
namespace {

/// A file whose name looks like a spec can be given as ./name.
bool namesFile(std::string_view text) {
  return text.find(':') == std::string_view::npos || text.find('/') != std::string_view::npos;
}

/// A word that is no file is likelier a slip than a path.
void rejectSlip(const std::filesystem::path& path, const Catalog& catalog) {
  const std::string word = path.filename();
  const std::vector<std::string> routers = catalog.routers.names();
  if (toReal(word.substr(0, word.find('%'))) ||
      std::ranges::count(routers, canonicalName(word)) > 0) {
    throw InputError("'{}' is not a network; a list takes commas and no spaces, as in a,b,c", word);
  }
  if (nearestName(word, catalog.topologies.names()) && !path.has_extension()) {
    parseTopology(word, catalog.topologies);
  }
}

/// As much of the end of its path as tells a file from the others, so that results do not depend on
/// where it lies or on how it was named.
std::string shortNameOf(const std::string& file, const std::vector<std::string>& specs) {
  const auto whole = [](const std::string& path) {
    return std::filesystem::absolute(path).lexically_normal().string();
  };
  const std::string path = whole(file);
  std::size_t slash = path.rfind('/');
  const auto endsAlike = [&](const std::string& other) {
    return whole(other) != path && whole(other).ends_with(path.substr(slash));
  };
  while (slash > 0 && std::ranges::any_of(specs, endsAlike)) {
    slash = path.rfind('/', slash - 1);
  }
  return path.substr(slash + 1);
}

TopologyPointer readTopology(const std::string& path, std::string name,
                             const ReadSettings& settings) {
  NetworkFile file = readNetworkFile(path, settings);
  for (const std::string& note : file.notes) {
    spdlog::warn("{}", note);
  }
  file.plan.name = std::move(name);
  auto graph = withErrorPlace(path, [&] { return std::make_shared<Graph>(std::move(file.plan)); });
  if (const std::uint32_t parts = graph->componentCount(); parts > 1) {
    spdlog::warn(
        "{}: the network is disconnected: it has {} parts, and no packet gets from one to another",
        path, parts);
  }
  return graph;
}

void noteLikelySlip(const Topology& topology) {
  const TopologySize size = topology.size();
  if (const auto* grid = topology.as<Grid>();
      grid != nullptr && grid->sides().size() == 1 && size.nodes > size.switches) {
    spdlog::warn(
        "{} has one axis of {} switches, with {} nodes on each; two axes are joined by x, as in "
        "8x8",
        topology.name(), size.switches, size.nodes / size.switches);
  }
}

/// A label may hold commas, so they separate labels only where one text stands for several
/// networks.
std::vector<std::string> labelsFor(std::size_t networks, std::vector<std::string> labels) {
  if (labels.size() == 1 && networks > 1) {
    labels = split(labels.front(), ',');
  }
  if (!labels.empty() && labels.size() != networks) {
    throw InputError(
        "labels needs one name for each of the {} networks, and {} are given; for names with "
        "commas, give --labels once for each",
        networks, labels.size());
  }
  for (const std::string& label : labels) {
    if (trim(label).empty() || std::ranges::count(labels, label) > 1) {
      throw InputError(
          "the label '{}' is empty or is given twice; each network needs one of its own", label);
    }
  }
  return labels;
}

}  // namespace

void NetworkOptions::declare(OptionSet& options) {
  options.addPositional(
      "topologies",
      "A network, such as mikant:4,5, torus:8x8x4 or a file; several where they are compared",
      specs, namesFile);
  reading.declare(options);
}

void NetworkOptions::declareAs(OptionSet& options, std::string flag) {
  options.add({std::move(flag), "A network, such as torus:8x8x4 or a file", "NET",
               Option::Form::Single, namesFile,
               [this](const std::vector<std::string>& texts) { specs = texts; },
               [this] { return specs; }});
  reading.declare(options);
}

void NetworkOptions::declareLabels(OptionSet& options) {
  options.add({"labels", "A name for each network in results and figures; else its spec",
               "TEXT,...", Option::Form::List, Option::never,
               [this](const std::vector<std::string>& texts) { labels = texts; },
               [this] { return labels; }});
}

std::vector<TopologyPointer> NetworkOptions::parseAll(const Catalog& catalog) const {
  if (specs.empty()) {
    throw InputError(
        "no network is given; name one, such as mikant:4,5 (in a scenario, under 'topologies')");
  }
  const std::vector<std::string> names = labelsFor(specs.size(), labels);
  std::vector<TopologyPointer> topologies;
  for (const std::string& spec : specs) {
    TopologyPointer topology;
    if (namesFile(spec)) {
      if (std::error_code ignored; !std::filesystem::exists(spec, ignored)) {
        rejectSlip(spec, catalog);
      }
      topology = readTopology(spec, shortNameOf(spec, specs), reading);
    } else {
      topology = parseTopology(spec, catalog.topologies);
      noteLikelySlip(*topology);
    }
    if (!names.empty()) {
      topology = std::make_shared<TopologyVariant>(topology, names[topologies.size()]);
    }
    if (std::ranges::find(topologies, topology->name(), &Topology::name) == topologies.end()) {
      topologies.push_back(std::move(topology));
    }
  }
  return topologies;
}

TopologyPointer NetworkOptions::parseOne(const Catalog& catalog) const {
  const std::vector<TopologyPointer> topologies = parseAll(catalog);
  if (topologies.size() > 1) {
    throw InputError("this command takes one network, and {} are given: {}", specs.size(),
                     join(specs, " "));
  }
  return topologies.front();
}

}  // namespace fabricsim
