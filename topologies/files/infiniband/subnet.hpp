#pragma once

#include <map>
#include <optional>
#include <string>

#include "fabricsim/topologies/files/file_limits.hpp"
#include "fabricsim/topologies/files/vertex_graph.hpp"

namespace fabricsim {

/// Gathers the devices and cables that one of InfiniBand's tools lists, in any order.
class Subnet {
 public:
  enum class Kind { Switch, Adapter, Router, Engine };
  struct Device {
    Kind kind;
    std::string description;
    /// An adapter's LIDs are those of its ports.
    Address address;
  };
  /// A device's id and a port of it.
  using End = std::pair<std::string, int>;

  /// The id that ibnetdiscover would give it.
  static std::string idOf(Kind kind, std::uint64_t guid);

  explicit Subnet(const ReadSettings& settings) : hosts_(settings) {}

  void addDevice(const std::string& id, Device device);
  /// A cable may be listed from both ends. `speed` is as in "4xEDR", or empty. Throws an InputError
  /// if a port has another cable.
  void addCable(const End& near, const End& far, const std::string& speed, int line);
  bool hasCable(const End& end) const { return cables_.contains(end); }
  /// For a link that is up, and whose far end does not answer.
  void addSilentDevice(int line) { silentLines_.insert(line); }
  /// For a line that lists nothing. It may be the tool's complaint of such a device.
  void passOver(const TextLine& line);
  /// Of an adapter's port.
  Address& addressAt(const End& end) { return addresses_[end]; }

  NetworkFile finish();

 private:
  struct Listed : Device {
    /// Why an adapter is no node; empty if it is one.
    std::string_view leftOutAs;
    /// An adapter does if it is cabled to another.
    bool forwards = false;
  };
  struct Cable {
    End far;
    int line;
    std::optional<double> gbps;
  };

  const Listed& device(const std::string& id) const;
  void letForward(const End& near, const End& far);
  void lay(const End& near, const Cable& cable);
  void addNodes();
  void noteWhatIsLeftOut();

  PlanBuilder builder_;
  HostChoice hosts_;
  std::map<std::string, Listed> devices_;
  std::map<End, Cable> cables_;
  std::map<End, Address> addresses_;
  std::vector<GraphPlan::Node> nodes_;
  std::set<int> silentLines_;
  bool hasForwardingHosts_ = false;
  SizeTally tally_;
};

/// A number of at most 64 bits in hexadecimal, with or without "0x".
std::optional<std::uint64_t> hexadecimalIn(std::string_view text);

/// Each throws an InputError.
int parsePortNumber(std::string_view text);
std::uint16_t parseLid(std::string_view text);
std::uint64_t parseGuid(std::string_view text);

}  // namespace fabricsim
