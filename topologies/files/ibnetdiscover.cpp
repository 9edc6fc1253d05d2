#include <algorithm>
#include <map>

#include "fabricsim/topologies/files/plan_builder.hpp"
#include "fabricsim/topologies/files/readers.hpp"

// The output of InfiniBand's ibnetdiscover. A device's line is followed by one for each cable:
//   Switch 24 "S-1"          # "description"
//   [3]  "H-7"[1](guid)      # ...

namespace fabricsim {
namespace {

struct Device {
  bool isSwitch;
  std::string description;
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

class FabricReader {
 public:
  void read(const TextLine& line) {
    std::string_view text = line.text;
    if (isDeviceLine(text)) {
      const bool isSwitch = text.starts_with("Switch");
      current_ = takeBetween(text, '"', '"').value_or("");
      devices_[current_] = {isSwitch, takeBetween(text, '"', '"').value_or("")};
      if (isSwitch) {
        builder_.describe(builder_.switchNamed(current_), devices_[current_].description);
      }
    } else if (text.starts_with('[')) {
      readCable(text.substr(0, text.find('#')), line.number);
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
    return builder_.finish(PlanBuilder::Repeats::Parallel);
  }

 private:
  struct Cable {
    End far;
    int line;
  };

  void readCable(std::string_view text, int line) {
    const auto port = toInteger(takeBetween(text, '[', ']').value_or(""));
    const std::optional<std::string> peer = takeBetween(text, '"', '"');
    const auto peerPort = toInteger(takeBetween(text, '[', ']').value_or(""));
    if (current_.empty() || !port || !peer || !peerPort) {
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
    }
  }

  PlanBuilder builder_;
  std::map<std::string, Device> devices_;
  std::map<End, Cable> cables_;
  std::string current_;
};

}  // namespace

bool looksLikeIbnetdiscover(const TextLines& lines) {
  const auto top = lines.begin() + std::min<std::ptrdiff_t>(std::ssize(lines), 100);
  return std::any_of(lines.begin(), top,
                     [](const TextLine& line) { return isDeviceLine(line.text); });
}

NetworkFile readIbnetdiscover(const TextLines& lines) {
  FabricReader reader;
  for (const TextLine& line : lines) {
    onLine(line.number, [&] { reader.read(line); });
  }
  return reader.finish();
}

}  // namespace fabricsim
