#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>

#include "fabricsim/topologies/files/file_limits.hpp"
#include "fabricsim/topologies/files/vertex_graph.hpp"

namespace fabricsim {

/// By their names as the file writes them.
using Attributes = std::map<std::string, std::string>;

/// What GraphML, DOT and GML have in common: vertices and edges whose attributes give their names,
/// roles, rates and delays.
class AttributedGraph {
 public:
  struct Edge {
    std::string from;
    std::string to;
    Attributes attributes;
    bool isDirected;
  };

  explicit AttributedGraph(const ReadSettings& settings)
      : weights_(settings, builder_), graph_(settings, builder_) {}

  /// Of the graph as a whole.
  void addAttributes(const Attributes& attributes);
  /// Throws an InputError unless the id is new.
  void addVertex(const std::string& id, Attributes attributes);
  /// `place` is asked where the edge stands in the file, as in "line 5", only if it is wrong.
  void addEdge(Edge edge, std::function<std::string()> place);
  /// For a format that may say so after its edges.
  void directAllEdges();

  NetworkFile finish();

 private:
  /// What a vertex's attributes say it is. "node" may mean a host, or any vertex.
  enum class Role { Open, Switch, Host, Node };
  struct Listed {
    VertexGraph::Vertex vertex;
    Role role = Role::Open;
  };
  struct ListedEdge {
    std::string from;
    std::string to;
    LinkTraits traits;
    bool isDirected;
    std::function<std::string()> place;
  };

  static Role roleIn(const Attributes& attributes);
  void tally(const Attributes& attributes);
  void chooseHosts();
  void noteUntyped(std::size_t untyped);
  std::size_t distinctNames() const;
  void nameVertices();
  const VertexGraph::Vertex& end(const std::string& id) const;
  LinkTraits traitsOf(Attributes attributes);

  PlanBuilder builder_;
  Weights weights_;
  VertexGraph graph_;
  std::map<std::string, Listed> vertices_;
  std::deque<ListedEdge> edges_;
  SizeTally tally_;
  /// The names of attributes.
  std::set<std::string> ignored_;
  std::set<std::string> likelyRoles_;
};

}  // namespace fabricsim
