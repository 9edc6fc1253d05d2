// Slurm's topology.yaml. It lists topologies, of which only a tree has switches:
//   - topology: main
//     cluster_default: true
//     tree:
//       switches:
//         - switch: core
//           children: rack[1-2]
//         - switch: rack1
//           nodes: n[01-04]

#include <algorithm>
#include <set>

#include <yaml-cpp/yaml.h>

#include "fabricsim/topologies/files/file_limits.hpp"
#include "fabricsim/topologies/files/other_formats.hpp"
#include "fabricsim/topologies/files/slurm_tree.hpp"

namespace fabricsim {
namespace {

int yamlLineOf(const YAML::Node& node) { return std::max(1, node.Mark().line + 1); }

struct SlurmTopology {
  std::string name;
  bool isDefault;
  /// Not defined in a topology of another kind, such as block or flat.
  YAML::Node tree;
};

std::vector<SlurmTopology> slurmTopologiesIn(std::string_view text) {
  std::vector<SlurmTopology> topologies;
  const auto reject = [](const YAML::Node& node) {
    throw InputError(
        "line {}: it is YAML, but not Slurm's list whose items start with '- topology: NAME'; {}",
        yamlLineOf(node), formatsRead);
  };
  // The library does not take a lone CR for the end of a line.
  const std::string lines = replaceAll(replaceAll(std::string(text), "\r\n", "\n"), "\r", "\n");
  // Its LoadAll never ends on a stray comma.
  const YAML::Node document = YAML::Load(lines);
  if (!document.IsSequence()) {
    reject(document);
  }
  if (lines.find("\n---", lines.find("topology")) != std::string::npos) {
    throw InputError("it holds several YAML documents; put all topologies in one list");
  }
  for (const YAML::Node& item : document) {
    if (!item.IsMap() || !item["topology"] || !item["topology"].IsScalar()) {
      reject(item);
    }
    topologies.push_back({item["topology"].Scalar().substr(0, 100),
                          item["cluster_default"].as<bool>(false), item["tree"]});
  }
  return topologies;
}

/// Slurm's own default if that is a tree, and else the only tree.
const SlurmTopology& chosenTree(const std::vector<SlurmTopology>& topologies) {
  const auto isTree = [](const SlurmTopology& topology) { return topology.tree.IsDefined(); };
  const auto usual = std::ranges::find_if(topologies, &SlurmTopology::isDefault);
  if (usual != topologies.end() && isTree(*usual)) {
    return *usual;
  }
  const auto trees = std::ranges::count_if(topologies, isTree);
  if (trees == 0) {
    throw InputError(
        "none of its Slurm topologies is a tree, and the other kinds, such as block and flat, name "
        "no switches; give a tree, or the output of ibnetdiscover");
  }
  const SlurmTopology& first = *std::ranges::find_if(topologies, isTree);
  if (trees > 1) {
    throw InputError(
        "it has {} trees, such as '{}', and none is the default; give 'cluster_default: true' only "
        "to the one that is to be read",
        trees, first.name);
  }
  return first;
}

SlurmSwitch yamlSwitchIn(const YAML::Node& item, SizeTally& tally) {
  static const std::map<std::string, std::string SlurmSwitch::*> fields{
      {"switch", &SlurmSwitch::name},
      {"children", &SlurmSwitch::children},
      {"nodes", &SlurmSwitch::nodes}};
  if (!item.IsMap()) {
    throw InputError("line {}: expected a switch, as in '- switch: rack1'", yamlLineOf(item));
  }
  SlurmSwitch part{yamlLineOf(item)};
  std::set<std::string> seen;
  for (const auto& entry : item) {
    const std::string& key = entry.first.Scalar();
    if (!fields.contains(key) || !seen.insert(key).second || entry.second.IsSequence() ||
        entry.second.IsMap()) {
      throw InputError(
          "line {}: expected switch, children and nodes, each once and with one text such as "
          "login,n[01-04]; found '{}'",
          yamlLineOf(entry.first), key.substr(0, 40));
    }
    // An alias repeats a text at no cost to the file.
    tally.addText(entry.second.Scalar().size());
    part.*fields.at(key) = entry.second.Scalar();
  }
  return part;
}

NetworkFile networkInYaml(std::string_view text) {
  const std::vector<SlurmTopology> topologies = slurmTopologiesIn(text);
  const SlurmTopology& chosen = chosenTree(topologies);
  if (!chosen.tree.IsMap() || !chosen.tree["switches"] || !chosen.tree["switches"].IsSequence()) {
    throw InputError("the tree of '{}' has no list of 'switches'; is the file cut short?",
                     chosen.name);
  }
  SizeTally tally;
  std::vector<SlurmSwitch> switches;
  for (const YAML::Node& item : chosen.tree["switches"]) {
    switches.push_back(yamlSwitchIn(item, tally));
  }
  NetworkFile file = slurmTreeOf(switches);
  if (topologies.size() > 1) {
    file.notes.push_back(fmt::format("of its {} topologies, only '{}' is read, which is {}",
                                     topologies.size(), chosen.name,
                                     chosen.isDefault ? "the default" : "the only tree"));
  }
  return file;
}

}  // namespace

NetworkFile readSlurmYaml(std::string_view text, const ReadSettings& /*settings*/) {
  constexpr std::size_t maxMebibytes = 2;
  checkFileLength(text, maxMebibytes);
  try {
    return networkInYaml(text);
  } catch (const YAML::Exception& error) {
    throw InputError("line {}: not valid YAML: {}", error.mark.line + 1, error.msg);
  }
}

}  // namespace fabricsim
