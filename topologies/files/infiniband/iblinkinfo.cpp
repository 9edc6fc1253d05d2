// The output of iblinkinfo. A device's line is followed by one for each port, which names the far
// end by its LID:
//   Switch: 0x12 leaf-a:
//       2  1[  ] ==( 4X  25.78125 Gbps Active/  LinkUp)==>  3  1[  ] "alpha mlx5_0" ( )
//   CA: alpha mlx5_0:
//       0x21  3  1[  ] ==( 4X  25.78125 Gbps Active/  LinkUp)==>  2  1[  ] "leaf-a" ( )

#include <algorithm>
#include <cmath>
#include <span>

#include "fabricsim/topologies/files/infiniband/addresses.hpp"
#include "fabricsim/topologies/files/infiniband/link_speeds.hpp"
#include "fabricsim/topologies/files/infiniband/subnet.hpp"
#include "fabricsim/topologies/files/readers.hpp"

namespace fabricsim {
namespace {

/// From a text such as "4X 25.78125 Gbps Active/ LinkUp" to "4xEDR".
std::string speedOfSignal(std::string_view state) {
  const std::vector<std::string> words = wordsOf(state);
  if (words.size() < 3) {
    return std::string(state);
  }
  const auto* speed = std::ranges::find_if(laneSpeeds, [&](const LaneSpeed& lane) {
    return state.find("FDR10") != std::string_view::npos
               ? lane.name == "FDR10"
               : std::abs(toReal(words[1]).value_or(0) - lane.signal) < 0.1;
  });
  return words[0] + (speed != laneSpeeds.end() ? std::string(speed->name) : " " + words[1]);
}

class LinkInfoReader {
 public:
  explicit LinkInfoReader(const ReadSettings& settings) : subnet_(settings) {}

  void read(const TextLine& line) {
    const std::string_view text = line.text;
    const std::string_view kind = text.substr(0, text.find(':'));
    if ((kind == "Switch" || kind == "CA" || kind == "Router") && text.ends_with(':') &&
        text.size() > kind.size() + 1) {
      readDevice(kind, trim(text.substr(kind.size() + 1, text.size() - kind.size() - 2)));
    } else if (mentionsAny(text, {"==(", ")==>", "[  ]"})) {
      readPort(line);
    } else {
      subnet_.passOver(line);
    }
  }

  NetworkFile finish() {
    // A port that has no LID yet cannot be found by it, but its own line names the same cable.
    const auto unnamed = std::stable_partition(
        cables_.begin(), cables_.end(),
        [](const Cable& cable) { return Addresses::isAssigned(cable.farLid); });
    for (const Cable& cable : std::span(cables_.begin(), unnamed)) {
      onLine(cable.line, [&] {
        if (!ids_.contains(cable.farLid)) {
          throw InputError(
              "no device has the LID {}; is the file cut short, or made with --switches-only?",
              cable.farLid);
        }
        subnet_.addCable(cable.near, {ids_.at(cable.farLid), cable.farPort}, cable.speed,
                         cable.line);
      });
    }
    for (const Cable& cable : std::span(unnamed, cables_.end())) {
      if (!subnet_.hasCable(cable.near) &&
          !Addresses::isAssigned(subnet_.addressAt(cable.near).lid)) {
        throw InputError(
            "line {}: neither end of this cable has a LID to be known by; give the output of "
            "ibnetdiscover",
            cable.line);
      }
      if (!subnet_.hasCable(cable.near)) {
        subnet_.addSilentDevice(cable.line);
      }
    }
    return subnet_.finish();
  }

 private:
  struct Cable {
    Subnet::End near;
    std::uint16_t farLid;
    int farPort;
    std::string speed;
    int line;
  };

  void readDevice(std::string_view kind, std::string_view rest) {
    using enum Subnet::Kind;
    device_ = {kind == "Switch" ? Switch : (kind == "CA" ? Adapter : Router)};
    if (device_->kind == Switch) {
      const std::string_view guid = rest.substr(0, rest.find(' '));
      device_->address.guid = parseGuid(guid);
      rest.remove_prefix(guid.size());
    }
    device_->description = trim(rest);
  }

  void readPort(const TextLine& line) {
    const std::string_view text = line.text;
    const std::size_t open = text.find("==(");
    const std::size_t close = text.find(")==>");
    const std::vector<std::string> near = wordsOf(text.substr(0, std::min(text.find('['), open)));
    const bool isSwitch = device_ && device_->kind == Subnet::Kind::Switch;
    if (!device_ || close == std::string_view::npos || close < open ||
        near.size() != (isSwitch ? 2 : 3)) {
      throw InputError(
          "expected a port of iblinkinfo below the line of its device; run it without --line");
    }
    const std::string_view state = text.substr(open + 3, close - open - 3);
    const std::string_view beyond = text.substr(close + 4);
    const std::vector<std::string> far = wordsOf(beyond.substr(0, beyond.find('[')));
    const bool isUp = state.find("LinkUp") != std::string_view::npos;
    // A line that merely ends here has been cut short.
    if (trim(beyond).starts_with("\"Port not available\"") ||
        (far.empty() && (!isUp || beyond.find("\"\"") != std::string_view::npos))) {
      if (isUp) {
        subnet_.addSilentDevice(line.number);
      }
      return;
    }
    if (far.size() != 2) {
      throw InputError("expected the LID and the port at the far end of the link");
    }

    // The ports of one adapter have their own GUIDs, so each is a device.
    const Address address{isSwitch ? device_->address.guid : parseGuid(near[0]),
                          parseLid(near[near.size() - 2])};
    const Subnet::End end{Subnet::idOf(device_->kind, address.guid), parsePortNumber(near.back())};
    if (Addresses::isAssigned(address.lid) &&
        ids_.try_emplace(address.lid, end.first).first->second != end.first) {
      throw InputError(
          "the LID {} does not tell this device from the others; give the output of ibnetdiscover",
          address.lid);
    }
    tally_.addLinks(0.5);  // Each is listed at both ends.
    tally_.addText(device_->description.size());
    subnet_.addDevice(end.first,
                      {device_->kind, device_->description, isSwitch ? address : Address()});
    subnet_.addressAt(end) = address;
    cables_.push_back(
        {end, parseLid(far[0]), parsePortNumber(far[1]), speedOfSignal(state), line.number});
  }

  Subnet subnet_;
  SizeTally tally_;
  std::optional<Subnet::Device> device_;
  std::map<std::uint16_t, std::string> ids_;
  std::vector<Cable> cables_;
};

}  // namespace

NetworkFile readIblinkinfo(const TextLines& lines, const ReadSettings& settings) {
  checkFileLength(lines);
  LinkInfoReader reader(settings);
  for (const TextLine& line : lines) {
    onLine(line.number, [&] { reader.read(line); });
  }
  return reader.finish();
}

}  // namespace fabricsim
