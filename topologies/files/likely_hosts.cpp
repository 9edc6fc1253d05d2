#include "fabricsim/topologies/files/likely_hosts.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"

namespace fabricsim {
namespace {

/// "rack1-gpuNode7" has rack, gpu and node.
std::vector<std::string> wordsInName(std::string_view name) {
  std::vector<std::string> words;
  unsigned char before = ' ';
  for (const unsigned char letter : name) {
    if (std::isalpha(letter) != 0) {
      if (std::isalpha(before) == 0 || (std::islower(before) != 0 && std::isupper(letter) != 0)) {
        words.emplace_back();
      }
      words.back() += static_cast<char>(std::tolower(letter));
    }
    before = letter;
  }
  return words;
}

/// What a name suggests.
struct NameHint {
  explicit NameHint(const std::string& name) {
    static const std::set<std::string> carriers{"sw", "leaf", "tor"};
    static const std::set<std::string> switches{"spine", "core", "agg", "edge", "router"};
    const std::vector<std::string> words = wordsInName(name);
    const bool isNumbered = name.find_first_of("0123456789") != std::string::npos;
    for (const std::string& word : words) {
      carriesHosts = carriesHosts || carriers.contains(word) || word.ends_with("switch");
      isSwitch = isSwitch || carriesHosts || switches.contains(word);
      hostWord = hostWord.empty() ? hostWordIn(word, isNumbered) : hostWord;
    }
    if (isSwitch) {
      hostWord = {};
    } else if (isNumbered && words.size() == 1 && (words[0] == "h" || words[0] == "n")) {
      hostWord = words[0] == "h" ? "h" : "n";
    }
  }

  static std::string_view hostWordIn(std::string_view word, bool isNumbered) {
    // These also come in "hostb" and "mynode3", but "Hostivice" is a town.
    for (const std::string_view stem : {"host", "server", "node"}) {
      if (isNumbered ? word.starts_with(stem) || word.ends_with(stem)
                     : word.starts_with(stem) && word.size() <= stem.size() + 1) {
        return stem;
      }
    }
    static const std::set<std::string_view> others{"client", "cn",  "compute", "endpoint", "gpu",
                                                   "hca",    "nic", "srv",     "worker"};
    return others.contains(word) ? *others.find(word) : "";
  }

  std::string_view hostWord;
  bool isSwitch = false;
  bool carriesHosts = false;
};

using NameHints = IdVector<SwitchId, NameHint>;

/// The largest group that shares a word for hosts, unless all vertices have it.
std::vector<SwitchId> namedLikeHosts(const GraphPlan& plan, const NameHints& hints,
                                     const std::vector<SwitchId>& open) {
  std::map<std::string_view, std::vector<SwitchId>> groups;
  for (const SwitchId id : open) {
    if (!hints[id].hostWord.empty()) {
      groups[hints[id].hostWord].push_back(id);
    }
  }
  // One letter is weak evidence: h1 and h2 may be neighbours in a grid.
  for (const GraphPlan::Link& link : plan.links) {
    if (const std::string_view word = hints[link.from].hostWord;
        word.size() == 1 && word == hints[link.to].hostWord) {
      groups.erase(word);
    }
  }
  std::vector<SwitchId> largest;
  for (const auto& [word, group] : groups) {
    if (group.size() > largest.size() && group.size() < plan.switches.size() &&
        (word.size() > 1 || group.size() > 1)) {
      largest = group;
    }
  }
  return largest;
}

/// Those that hang, with others like them, on nothing but one vertex with a name such as leaf3.
std::vector<SwitchId> placedLikeHosts(const GraphPlan& plan, const NameHints& hints,
                                      std::vector<SwitchId> open) {
  IdVector<SwitchId, SwitchId> neighbour(plan.switches.size());
  std::vector<bool> hasSeveral(plan.switches.size());
  for (const GraphPlan::Link& link : plan.links) {
    for (const auto& [end, far] : {std::pair(link.from, link.to), std::pair(link.to, link.from)}) {
      if (neighbour[end].valid() && neighbour[end] != far) {
        hasSeveral[end.value] = true;
      }
      neighbour[end] = far;
    }
  }
  std::erase_if(open, [&](SwitchId id) {
    return hints[id].isSwitch || hasSeveral[id.value] || !neighbour[id].valid() ||
           !hints[neighbour[id]].carriesHosts;
  });
  IdVector<SwitchId, int> hanging(plan.switches.size());
  for (const SwitchId id : open) {
    ++hanging[neighbour[id]];
  }
  std::erase_if(open, [&](SwitchId id) { return hanging[neighbour[id]] < 2; });
  return open;
}

}  // namespace

void rejectLikelyHosts(const GraphPlan& plan,
                       const std::unordered_set<std::string>& statedSwitches) {
  NameHints hints;
  std::vector<SwitchId> open;
  for (const GraphPlan::Switch& part : plan.switches) {
    if (!statedSwitches.contains(part.name)) {
      open.emplace_back(static_cast<std::uint32_t>(hints.size()));
    }
    hints.emplace_back(part.name);
  }
  std::vector<SwitchId> hosts = namedLikeHosts(plan, hints, open);
  if (hosts.empty()) {
    hosts = placedLikeHosts(plan, hints, open);
  }
  if (hosts.empty()) {
    return;
  }
  const std::string& first = plan.switches[hosts.front()].name;
  const std::string& last = plan.switches[hosts.back()].name;
  std::string stem(first.begin(), std::ranges::mismatch(first, last).in1);
  stem.erase(stem.find_last_not_of("0123456789") + 1);
  throw InputError(
      "'{}'{} to be {}, and the file does not say which vertices are hosts; name them as in "
      "--hosts '{}*', or give --hosts none to make every vertex a switch with one node",
      first, hosts.size() > 1 ? fmt::format(" and {} more seem", hosts.size() - 1) : " seems",
      hosts.size() > 1 ? "hosts" : "a host", stem.empty() ? first + ",host" : stem);
}

}  // namespace fabricsim
