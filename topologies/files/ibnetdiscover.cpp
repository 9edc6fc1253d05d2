#include <algorithm>
#include <map>
#include <utility>

#include "fabricsim/topologies/files/readers.hpp"
#include "fabricsim/topologies/files/vertex_graph.hpp"

// The output of InfiniBand's ibnetdiscover. A device's line is followed by one for each cable:
//   Switch 24 "S-1"          # "description"
//   [3]  "H-7"[1](guid)      # ...

namespace fabricsim {
namespace {

struct Device {
  bool isSwitch;
  std::string description;
  /// Why an adapter is no node; empty if it is one.
  std::string_view leftOutAs;
};

/// A device's id and a port of it.
using End = std::pair<std::string, std::int64_t>;

/// Takes the text up to and including the next `open` ... `close`, and returns what is between.
std::optional<std::string> takeBetween(std::string_view& text, char open, char close) {
  const std::size_t start = text.find(open);
  const std::size_t end = start == std::string_view::npos ? start : text.find(close, start + 1);
  if (end == std::string_view::npos) {
    return std::nullopt;
  }
  std::string inner(trim(text.substr(start + 1, end - start - 1)));
  text.remove_prefix(end + 1);
  return inner;
}

bool isDeviceLine(std::string_view text) {
  if (text.find('"') == std::string_view::npos) {
    return false;
  }
  const std::vector<std::string> words = wordsOf(text);
  return words.size() >= 3 && toInteger(words[1]) && words[2].starts_with('"') &&
         (words[0] == "Switch" || words[0] == "Ca" || words[0] == "Hca" || words[0] == "Rt");
}

/// As in "4xEDR", or ibsim's "w=4 s=2".
std::string speedIn(std::string_view cableLine) {
  std::vector<std::string> settings;
  for (const std::string& word :
       split(replaceAll(std::string(cableLine.substr(cableLine.rfind('"'))), "\t", " "), ' ')) {
    const std::size_t cross = word.find('x');
    if (cross != std::string::npos && toInteger(word.substr(0, cross)) > 0) {
      return word;
    }
    if (word.starts_with("w=") || word.starts_with("s=") || word.starts_with("e=")) {
      settings.push_back(word);
    }
  }
  return join(settings, " ");
}

class FabricReader {
 public:
  explicit FabricReader(const ReadSettings& settings) : hosts_(settings) {}

  void read(const TextLine& line) {
    const std::string_view text = line.text;
    if (isDeviceLine(text)) {
      readDevice(text);
    } else if (text.starts_with("devid=")) {
      nextIsEngine_ = canonicalName(text).starts_with("devid=0xcf09");
    } else if (text.starts_with('[')) {
      readCable(text, line.number);
    } else if (text.find("\"[") != std::string_view::npos) {
      throw InputError("a cable's line must start with its port, as in [1]");
    }
  }

  NetworkFile finish() {
    std::map<std::string, int> portsInUse;
    for (const auto& [end, cable] : cables_) {
      ++portsInUse[end.first];
    }
    for (const auto& entry : cables_) {
      onLine(entry.second.line,
             [&] { lay(entry.first, entry.second.far, portsInUse[entry.first.first] > 1); });
    }
    hosts_.checkPatterns(builder_);
    noteWhatIsLeftOut();
    if (!anyNode_) {
      builder_.addNodeToEachSwitch();
      builder_.note("it has no hosts, so each switch gets one node");
    }
    return builder_.finish(PlanBuilder::Repeats::Parallel);
  }

 private:
  struct Cable {
    End far;
    int line;
    std::string speed;
  };

  void readDevice(std::string_view text) {
    const std::string_view kind = text.substr(0, 2);
    current_ = takeBetween(text, '"', '"').value_or("");
    Device& added = devices_[current_] = {kind == "Sw", takeBetween(text, '"', '"').value_or("")};
    // A SHARP engine is part of a switch, but is listed as an adapter.
    const bool isEngine = std::exchange(nextIsEngine_, false) ||
                          added.description.find("Aggregation Node") != std::string::npos;
    if (added.isSwitch) {
      builder_.describe(builder_.switchNamed(current_), added.description);
    } else if (hosts_.isAll()) {
      added.leftOutAs = "";
    } else if (kind == "Rt" || isEngine) {
      added.leftOutAs = isEngine ? "aggregation engines" : "subnet routers";
    } else if (hosts_.isGiven()) {
      const bool named = hosts_.matches(current_);
      added.leftOutAs =
          hosts_.matches(added.description) || named ? "" : "adapters that --hosts does not name";
    }
  }

  void noteWhatIsLeftOut() {
    std::map<std::string_view, int> counts;
    for (const auto& [id, listed] : devices_) {
      ++counts[listed.leftOutAs];
    }
    counts.erase("");
    for (const auto& [kind, count] : counts) {
      builder_.note(fmt::format("{} are not nodes, and it has {}; --hosts all makes them nodes",
                                kind, count));
    }
    std::set<std::string> speeds;
    for (const auto& [end, cable] : cables_) {
      if (device(end.first).leftOutAs.empty() && device(cable.far.first).leftOutAs.empty()) {
        speeds.insert(cable.speed);
      }
    }
    speeds.erase("");
    if (speeds.size() > 1) {
      builder_.note(
          fmt::format("its links differ in width or speed ({}), and all are taken as equally fast",
                      join({speeds.begin(), speeds.end()}, ", ")));
    }
  }

  void readCable(std::string_view text, int line) {
    const std::string_view whole = text;
    // An id may hold a '#', and a comment may hold quotes.
    const bool hasPeer = text.find('"') < text.find('#');
    const auto port = toInteger(takeBetween(text, '[', ']').value_or(""));
    const std::optional<std::string> peer = takeBetween(text, '"', '"');
    text = text.substr(0, text.find('#'));
    const auto peerPort = toInteger(takeBetween(text, '[', ']').value_or(""));
    if (current_.empty() || !port || !hasPeer || !peer || !peerPort) {
      throw InputError(R"(expected a cable such as [1] "S-0002"[3], below the line of its device)");
    }
    const End near{current_, *port};
    const End far{*peer, *peerPort};
    for (const auto& [from, to] : {std::pair(near, far), std::pair(far, near)}) {
      const Cable& known = cables_.try_emplace(from, Cable{to, line}).first->second;
      if (known.far != to) {
        throw InputError("port {} of {} has another cable on line {}", from.second, from.first,
                         known.line);
      }
    }
    cables_.at(near).speed = speedIn(whole);
  }

  const Device& device(const std::string& id) const {
    const auto found = devices_.find(id);
    if (found == devices_.end()) {
      throw InputError("the device {} is never described; is the file cut short?", id);
    }
    return found->second;
  }

  /// Each cable comes here from both ends, and is laid from one.
  void lay(const End& near, const End& far, bool severalPorts) {
    const Device& here = device(near.first);
    const Device& there = device(far.first);
    if (!here.leftOutAs.empty() || !there.leftOutAs.empty()) {
      return;
    }
    if (here.isSwitch && there.isSwitch && near.first == far.first && near < far) {
      builder_.note(fmt::format("the cable from {} back to itself is left out", near.first));
    } else if (here.isSwitch && there.isSwitch && near < far) {
      builder_.addLink(builder_.switchNamed(near.first), builder_.switchNamed(far.first));
    } else if (!here.isSwitch && !there.isSwitch) {
      throw InputError("it joins two adapters, and a node must be on a switch");
    } else if (!here.isSwitch) {
      const std::string port = severalPorts ? fmt::format("/{}", near.second) : "";
      builder_.addNode(
          {near.first + port, builder_.switchNamed(far.first), {}, here.description + port});
      anyNode_ = true;
    }
  }

  PlanBuilder builder_;
  std::map<std::string, Device> devices_;
  std::map<End, Cable> cables_;
  std::string current_;
  HostChoice hosts_;
  bool nextIsEngine_ = false;
  bool anyNode_ = false;
};

}  // namespace

bool looksLikeIbnetdiscover(const TextLines& lines) {
  const auto top = lines.begin() + std::min<std::ptrdiff_t>(std::ssize(lines), 100);
  return std::any_of(lines.begin(), top,
                     [](const TextLine& line) { return isDeviceLine(line.text); });
}

NetworkFile readIbnetdiscover(const TextLines& lines) { return readIbnetdiscover(lines, {}); }

NetworkFile readIbnetdiscover(const TextLines& lines, const ReadSettings& settings) {
  FabricReader reader(settings);
  for (const TextLine& line : lines) {
    onLine(line.number, [&] { reader.read(line); });
  }
  return reader.finish();
}

}  // namespace fabricsim
