#include "fabricsim/topologies/files/infiniband/subnet.hpp"

#include <algorithm>
#include <charconv>

#include "fabricsim/topologies/files/infiniband/link_speeds.hpp"
#include "fabricsim/topologies/files/readers.hpp"

namespace fabricsim {
namespace {

/// Hosts describe an adapter as in "stage114 mlx4_0". One that none has described has the maker's
/// longer text.
std::string hostNameIn(const std::string& description) {
  const std::vector<std::string> words = wordsOf(description.substr(0, 200));
  const bool namesAdapter =
      words.size() > 1 &&
      (words[1].starts_with("HCA-") || words[1].starts_with("mlx") || words[1].starts_with("ib") ||
       words[1].starts_with("qib") || words[1].starts_with("hfi") || words[1].starts_with("mthca"));
  return (words.size() == 1 || namesAdapter) && !words[0].starts_with("localhost") ? words[0] : "";
}

/// A managed switch is described as in "MF0;leaf1:MQM8700/U1".
std::string switchNameIn(const std::string& description) {
  const std::size_t start = description.find(';') + 1;
  return description.starts_with("MF0;") ? description.substr(start, description.find(':') - start)
                                         : "";
}

}  // namespace

std::string Subnet::idOf(Kind kind, std::uint64_t guid) {
  return fmt::format("{}-{:016x}", kind == Kind::Switch ? 'S' : (kind == Kind::Router ? 'R' : 'H'),
                     guid);
}

void Subnet::addDevice(const std::string& id, Device device) {
  // A SHARP engine is part of a switch, but is listed as an adapter.
  const bool isEngine = device.kind == Kind::Engine ||
                        device.description.find("Aggregation Node") != std::string::npos;
  tally_.addDevices(devices_.contains(id) ? 0 : 1);
  Listed& added = devices_[id] = {std::move(device)};
  if (added.kind == Kind::Switch) {
    added.forwards = true;
    builder_.describe(builder_.switchNamed(id), added.description);
    builder_.identify(builder_.switchNamed(id), switchNameIn(added.description), added.address);
  } else if (hosts_.isAll()) {
    added.leftOutAs = "";
  } else if (added.kind == Kind::Router || isEngine) {
    added.leftOutAs = isEngine ? "aggregation engines" : "subnet routers";
  } else if (hosts_.isGiven()) {
    // Each pattern that fits must be told so.
    const std::array fits{hosts_.matches(id), hosts_.matches(added.description),
                          hosts_.matches(hostNameIn(added.description))};
    added.leftOutAs =
        std::ranges::count(fits, true) > 0 ? "" : "adapters that --hosts does not name";
  }
}

void Subnet::addCable(const End& near, const End& far, const std::string& speed, int line) {
  const std::optional<double> gbps = infinibandGbps(speed);
  if (!gbps && !speed.empty()) {
    builder_.note(fmt::format(
        "the speed '{}' is unknown, so such links get the usual speed, which --bandwidth sets",
        speed));
  }
  tally_.addLinks(hasCable(near) ? 0 : 1);
  tally_.addText(near.first.size() + far.first.size());
  for (const auto& [from, to] : {std::pair(near, far), std::pair(far, near)}) {
    Cable& known = cables_.try_emplace(from, Cable{to, line}).first->second;
    if (known.far != to) {
      throw InputError("port {} of {} has another cable on line {}", from.second, from.first,
                       known.line);
    }
    if (gbps) {
      known.gbps = std::min(*gbps, known.gbps.value_or(*gbps));
    }
  }
}

void Subnet::passOver(const TextLine& line) {
  // The attribute 0x11 is NodeInfo, the first thing that a device is asked for.
  if (mentionsAny(line.text, {"Attr 0x11:", "NodeInfo on DR path"})) {
    addSilentDevice(line.number);
  }
}

NetworkFile Subnet::finish() {
  for (const auto& entry : cables_) {
    onLine(entry.second.line, [&] { letForward(entry.first, entry.second.far); });
  }
  for (const auto& entry : cables_) {
    onLine(entry.second.line, [&] { lay(entry.first, entry.second); });
  }
  hosts_.checkPatterns(builder_);
  noteWhatIsLeftOut();
  addNodes();
  if (nodes_.empty() && !hasForwardingHosts_) {
    builder_.addNodeToEachSwitch();
    builder_.note("it has no hosts, so each switch gets one node");
  }
  return builder_.finish(PlanBuilder::Repeats::Parallel);
}

const Subnet::Listed& Subnet::device(const std::string& id) const {
  const auto found = devices_.find(id);
  if (found == devices_.end()) {
    throw InputError("the device {} is never described; is the file cut short?", id);
  }
  return found->second;
}

void Subnet::letForward(const End& near, const End& far) {
  const auto isHost = [](const Listed& listed) {
    return listed.kind != Kind::Switch && listed.leftOutAs.empty();
  };
  if (const Listed& here = device(near.first);
      isHost(device(far.first)) && isHost(here) && !here.forwards && near.first != far.first) {
    builder_.addForwardingHost(near.first);
    builder_.describe(builder_.switchNamed(near.first), here.description);
    devices_.at(near.first).forwards = hasForwardingHosts_ = true;
  }
}

/// Each cable comes here from both ends, and is laid from one.
void Subnet::lay(const End& near, const Cable& cable) {
  const End& far = cable.far;
  const Listed& here = device(near.first);
  if (!device(far.first).forwards) {
    return;
  }
  const LinkTraits traits{.gbps = static_cast<float>(cable.gbps.value_or(0))};
  if (!here.forwards) {
    tally_.addText(here.description.size());
    GraphPlan::Node port{near.first,
                         builder_.switchNamed(far.first),
                         traits,
                         here.description,
                         "",
                         addresses_[near],
                         far.second,
                         near.second,
                         here.address.guid};
    here.leftOutAs.empty() ? nodes_.push_back(std::move(port))
                           : builder_.addOtherPort(std::move(port));
  } else if (near.first == far.first) {
    builder_.note(fmt::format("the cable from {} back to itself is left out", near.first));
  } else if (near < far) {
    builder_.addLink({builder_.switchNamed(near.first), builder_.switchNamed(far.first), traits,
                      near.second, far.second});
  }
}

void Subnet::addNodes() {
  std::map<std::string, int> portsOfAdapter;
  std::map<std::string, int> portsDescribed;
  // Two adapters that are described alike are on different hosts, whatever the text says.
  std::map<End, int> twins;
  std::set<std::string> sharedHostNames;
  for (const GraphPlan::Node& node : nodes_) {
    ++portsOfAdapter[node.name];
    ++portsDescribed[node.remark];
    if (++twins[{node.remark, node.adapterPort}] > 1) {
      sharedHostNames.insert(hostNameIn(node.remark));
    }
  }
  for (GraphPlan::Node& node : nodes_) {
    const std::string host = hostNameIn(node.remark);
    const bool isNamed = !host.empty() && !sharedHostNames.contains(host);
    const bool hasSeveral = portsOfAdapter[node.name] > 1;
    const std::string port = fmt::format("/{}", node.adapterPort);
    node.host = isNamed ? host : (hasSeveral ? node.name : "");
    node.remark +=
        !node.remark.empty() && (hasSeveral || (isNamed && portsDescribed[node.remark] > 1)) ? port
                                                                                             : "";
    node.name += hasSeveral ? port : "";
    builder_.addNode(std::move(node));
  }
}

void Subnet::noteWhatIsLeftOut() {
  std::map<std::string_view, int> counts;
  for (const auto& [id, listed] : devices_) {
    ++counts[listed.leftOutAs];
  }
  counts.erase("");
  if (!silentLines_.empty()) {
    builder_.note(fmt::format(
        "devices that did not answer ({} in this file, such as on line {}) are left out, with "
        "anything that lies behind them",
        silentLines_.size(), *silentLines_.begin()));
  }
  for (const auto& [kind, count] : counts) {
    builder_.note(fmt::format("{} ({} in this file) are not nodes; --hosts all makes them nodes",
                              kind, count));
  }
}

std::optional<std::uint64_t> hexadecimalIn(std::string_view text) {
  text.remove_prefix(text.starts_with("0x") ? 2 : 0);
  std::uint64_t number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number, 16);
  return error == std::errc() && stop == text.data() + text.size() ? std::optional(number)
                                                                   : std::nullopt;
}

int parsePortNumber(std::string_view text) {
  return static_cast<int>(withErrorPlace("port", [&] { return parseInteger(text, 0, 65'535); }));
}

std::uint16_t parseLid(std::string_view text) {
  return static_cast<std::uint16_t>(
      withErrorPlace("LID", [&] { return parseInteger(text, 0, 65'535); }));
}

std::uint64_t parseGuid(std::string_view text) {
  if (const std::optional<std::uint64_t> guid = hexadecimalIn(text)) {
    return *guid;
  }
  throw InputError("'{}' is not a GUID such as 0x0002c903004e26b1", text);
}

}  // namespace fabricsim
