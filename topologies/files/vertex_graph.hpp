#pragma once

#include <map>
#include <set>
#include <tuple>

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
  };

  VertexGraph(const ReadSettings& settings, PlanBuilder& builder)
      : settings_(settings), builder_(builder), choice_(settings) {}

  HostChoice& choice() { return choice_; }
  /// A host if --hosts says so.
  Vertex named(const std::string& name) { return {name, choice_.matches(name)}; }
  /// Only needed for one that may have no edge.
  void add(const Vertex& vertex);
  void addEdge(const Vertex& from, const Vertex& to, LinkTraits traits = {}, bool directed = false);
  /// Each link of a host becomes a node. Without hosts, each switch gets one.
  NetworkFile finish();

 private:
  struct HostLink {
    GraphPlan::Node node;
    bool directed;
  };
  /// A host's links as listed: from it, and to it.
  struct Host {
    std::vector<HostLink> outward;
    std::vector<HostLink> inward;
  };

  std::vector<GraphPlan::Node> cablesOf(const Host& host, bool edgesPairUp) const;
  void attachHosts(bool edgesPairUp);
  void noteOneWayEdges();

  const ReadSettings& settings_;
  PlanBuilder& builder_;
  HostChoice choice_;
  std::map<std::string, Host> hosts_;
  /// Hosts and switches may share names, so each end also says which it is.
  std::multiset<std::tuple<std::string, bool, std::string, bool>> arrows_;
};

}  // namespace fabricsim
