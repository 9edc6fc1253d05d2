// Slurm's topology.conf, and the output of scontrol show topology. Each line is a switch:
//   SwitchName=rack1 Nodes=n[01-04]
//   SwitchName=core Switches=rack[1-2]

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "fabricsim/topologies/files/file_limits.hpp"
#include "fabricsim/topologies/files/slurm_tree.hpp"

namespace fabricsim {
namespace {

/// Takes the value off what follows a '='. Spaces may stand before it, and within quotes.
std::string_view takeSlurmValue(std::string_view& text) {
  const std::string_view rest = trim(text);
  const bool isQuoted = rest.starts_with('"') && rest.find('"', 1) != std::string_view::npos;
  const std::string_view word =
      rest.substr(0, isQuoted ? rest.find('"', 1) + 1 : rest.find_first_of(" \t"));
  const std::string_view after = trim(rest.substr(word.size()));
  if (rest.data() != text.data() && !isQuoted &&
      (word.find('=') != std::string_view::npos || after.starts_with('='))) {
    return "";  // That is the next key.
  }
  text = after;
  return isQuoted ? word.substr(1, word.size() - 2) : word;
}

/// By their keys in lower case.
std::map<std::string, std::string> slurmValuesIn(std::string_view text) {
  static const std::set<std::string> keys{"switchname", "nodes", "switches", "linkspeed", "level"};
  std::map<std::string, std::string> values;
  while (!(text = trim(text)).empty()) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    const std::size_t equals = text.find('=');
    const std::string key = canonicalName(text.substr(0, equals));
    text.remove_prefix(std::min(equals, text.size() - 1) + 1);
    const std::string_view value = takeSlurmValue(text);
    if (equals == std::string_view::npos || !keys.contains(key) ||
        value.find_first_of("=\"") != std::string_view::npos ||
        !values.emplace(key, value).second) {
      throw InputError("expected SwitchName=, and Nodes= or Switches=, each once; found '{}'",
                       word.substr(0, 40));
    }
  }
  return values;
}

}  // namespace

NetworkFile readSlurm(const TextLines& lines, const ReadSettings& /*settings*/) {
  constexpr std::size_t maxMebibytesInEntry = 8;
  checkFileLength(lines);
  SizeTally tally;
  std::vector<SlurmSwitch> switches;
  std::set<std::string> speeds;
  std::string entry;
  for (const TextLine& line : lines) {
    entry += trim(line.text.substr(0, line.text.find('#')));
    if (entry.ends_with('\\') && line.number != lines.back().number) {
      entry.pop_back();
      continue;
    }
    onLine(line.number, [&] {
      checkFileLength(entry, maxMebibytesInEntry);
      tally.addDevices(1);
      std::map<std::string, std::string> values = slurmValuesIn(entry);
      switches.push_back({line.number, values["switchname"], values["switches"], values["nodes"],
                          values.contains("level")});
      speeds.insert(values["linkspeed"]);
    });
    entry.clear();
  }
  NetworkFile file = slurmTreeOf(switches);
  if (speeds.size() > 1) {
    file.notes.emplace_back("LinkSpeed is ignored, as it has no unit and Slurm does not use it");
  }
  return file;
}

}  // namespace fabricsim
