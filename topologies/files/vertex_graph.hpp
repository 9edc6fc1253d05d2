#pragma once

#include <map>
#include <set>
#include <unordered_set>

#include "fabricsim/topologies/files/plan_builder.hpp"

namespace fabricsim {

/// What --hosts says of the vertices of one file.
class HostChoice {
 public:
  explicit HostChoice(const ReadSettings& settings);

  bool isGiven() const { return !patterns_.empty(); }
  bool isAll() const { return patterns_ == std::vector<std::string>{"all"}; }
  bool hasPatterns() const;
  /// Whether a pattern fits the name.
  bool matches(const std::string& name);
  /// Notes the patterns that fitted no name. Throws an InputError if none did.
  void checkPatterns(PlanBuilder& builder) const;

 private:
  std::vector<std::string> patterns_;
  std::set<std::string> matched_;
};

/// For formats that list vertices and edges, and leave it open which vertices are hosts.
class VertexGraph {
 public:
  struct Vertex {
    std::string name;
    bool isHost = false;
    /// Whether the file says so, rather than leaving it open. Only `add` takes note of it.
    bool isSwitch = false;
  };

  VertexGraph(const ReadSettings& settings, PlanBuilder& builder)
      : settings_(settings), builder_(builder), choice_(settings) {}

  HostChoice& choice() { return choice_; }
  /// A host if --hosts says so.
  Vertex named(const std::string& name) { return {name, choice_.matches(name)}; }
  /// Only needed for one that may have no edge.
  void add(const Vertex& vertex);
  void addEdge(const Vertex& from, const Vertex& to, LinkTraits traits = {}, bool directed = false);
  /// Each link of a host becomes a node, but a host that is cabled to another host is a switch with
  /// one node. Without hosts, each switch gets one. Throws an InputError if some vertices seem to
  /// be hosts, and neither the file nor --hosts says whether they are.
  NetworkFile finish();

 private:
  /// An edge between a host and a switch.
  struct HostLink {
    SwitchId at;
    LinkTraits traits;
    bool directed;
    bool isFromHost;
  };
  struct Host {
    std::vector<HostLink> links;
    /// Its switch, if it is cabled to another host.
    SwitchId own;
  };
  using Hosts = std::map<std::string, Host>;
  struct HostPair {
    Hosts::iterator from;
    Hosts::iterator to;
    LinkTraits traits;
    bool directed;
  };

  void addBetweenSwitches(SwitchId from, SwitchId to, LinkTraits traits, bool directed);
  SwitchId switchOf(Hosts::iterator host);
  std::vector<HostLink> cablesOf(const Hosts::value_type& host, bool edgesPairUp) const;
  void attachHosts(bool edgesPairUp);
  void noteOneWayEdges();
  void noteOneWayEdge(std::string_view from, std::string_view to);

  const ReadSettings& settings_;
  PlanBuilder& builder_;
  HostChoice choice_;
  Hosts hosts_;
  std::vector<HostPair> hostPairs_;
  std::unordered_set<std::string> statedSwitches_;
  /// The ids of the ends of directed edges between switches.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> arrows_;
};

}  // namespace fabricsim
