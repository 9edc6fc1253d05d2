// The output of ibnetdiscover -p, which has a line for each port, with its LID, number and GUID:
//   CA  3  1 0x21 4x EDR - SW  2  1 0x12 ( 'alpha HCA-1' - 'leaf-a' )
//   SW  2  9 0x12 4x ???                    'leaf-a'

#include <algorithm>
#include <span>

#include "fabricsim/topologies/files/infiniband/subnet.hpp"
#include "fabricsim/topologies/files/readers.hpp"

namespace fabricsim {
namespace {

std::optional<Subnet::Kind> kindInReport(std::string_view word) {
  using enum Subnet::Kind;
  static const std::map<std::string_view, Subnet::Kind> kinds{
      {"SW", Switch}, {"CA", Adapter}, {"RT", Router}};
  return kinds.contains(word) ? std::optional(kinds.at(word)) : std::nullopt;
}

/// The report does not tell which ports share an adapter, so each is a device.
Subnet::End addReportedPort(std::span<const std::string> words, std::string_view description,
                            Subnet& subnet) {
  const std::optional<Subnet::Kind> kind = kindInReport(words[0]);
  if (!kind) {
    throw InputError("expected SW, CA or RT, and found '{}'", words[0]);
  }
  const Address address{parseGuid(words[3]), parseLid(words[1])};
  Subnet::End end{Subnet::idOf(*kind, address.guid), parsePortNumber(words[2])};
  subnet.addDevice(end.first, {*kind, std::string(trim(description)),
                               kind == Subnet::Kind::Switch ? address : Address()});
  subnet.addressAt(end) = address;
  return end;
}

void readReportLine(const TextLine& line, Subnet& subnet, std::map<Subnet::End, int>& unconfirmed) {
  constexpr std::string_view between = "' - '";
  const std::size_t open = line.text.find('\'');
  const std::size_t close = line.text.rfind('\'');
  const std::vector<std::string> words = wordsOf(line.text.substr(0, open));
  const std::string_view described =
      open < close ? line.text.substr(open + 1, close - open - 1) : "";
  const auto dash = std::ranges::find(words, "-");
  if (open < close && words.size() >= 5 && dash == words.end()) {
    return;  // It has no cable.
  }
  const std::size_t middle = described.find(between);
  if (dash - words.begin() != 6 || words.size() != 12 || middle == std::string_view::npos) {
    throw InputError(
        "expected a port such as CA 3 1 0x21 4x EDR - SW 2 1 0x12 ( 'host' - 'switch' )");
  }
  const Subnet::End near = addReportedPort(words, described.substr(0, middle), subnet);
  const Subnet::End far = addReportedPort(std::span(words).subspan(7),
                                          described.substr(middle + between.size()), subnet);
  subnet.addCable(near, far, words[4] + words[5], line.number);
  unconfirmed.try_emplace(far, line.number);
  unconfirmed[near] = 0;
}

}  // namespace

NetworkFile readPortsReport(const TextLines& lines, const ReadSettings& settings) {
  checkFileLength(lines);
  Subnet subnet(settings);
  // The line that names each port, until its own line comes.
  std::map<Subnet::End, int> unconfirmed;
  for (const TextLine& line : lines) {
    // The tool's own messages stand among the ports.
    if (kindInReport(line.text.substr(0, line.text.find_first_of(" \t"))) ||
        line.text.find("' - '") != std::string_view::npos) {
      onLine(line.number, [&] { readReportLine(line, subnet, unconfirmed); });
    } else {
      subnet.passOver(line);
    }
  }
  NetworkFile file = subnet.finish();
  std::erase_if(unconfirmed, [](const auto& port) { return port.second == 0; });
  if (!unconfirmed.empty()) {
    file.notes.push_back(fmt::format(
        "{} cables are listed from one end only, such as that on line {}; is the file cut short?",
        unconfirmed.size(), unconfirmed.begin()->second));
  }
  return file;
}

}  // namespace fabricsim
