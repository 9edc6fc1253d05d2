#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "fabricsim/topologies/files/network_file.hpp"

namespace fabricsim {

/// Gathers the switches, nodes and links that a reader meets, in any order.
class PlanBuilder {
 public:
  /// How the links that a file lists become cables.
  enum class Repeats {
    Parallel,  ///< each is one
    Same,      ///< two switches have at most one
    Paired,    ///< one from a to b and one from b to a are the same
  };

  /// Adds it if it is new. This and addNode throw an InputError for a name that is not plain text.
  SwitchId switchNamed(const std::string& name);
  bool hasSwitch(const std::string& name) const { return ids_.contains(name); }
  const std::string& nameOf(SwitchId id) const { return file_.plan.switches[id].name; }
  void describe(SwitchId id, std::string_view remark);
  void identify(SwitchId id, std::string_view host, Address address);
  void addNode(GraphPlan::Node node);
  void addNodeToEachSwitch();
  /// Makes a host that is cabled to another host a switch with one node, whose link is as fast as
  /// the host's fastest cable.
  void addForwardingHost(const std::string& name) { forwardingHosts_.push_back(switchNamed(name)); }
  void addOtherPort(GraphPlan::Node port);
  /// Throws an InputError for a link from a switch to itself.
  void addLink(SwitchId from, SwitchId to, LinkTraits traits = {});
  void addLink(const GraphPlan::Link& link);
  /// A directed edge, which is one link together with its reverse.
  void addArrow(SwitchId from, SwitchId to, LinkTraits traits);
  /// Unless it has been noted.
  void note(std::string text);

  /// For a format that leaves it open: what the user said, or else the likelier, with a note.
  Repeats chooseRepeats(const ReadSettings& settings);

  /// Numbers the switches and nodes in the natural order of their names. Throws an InputError if
  /// two listings of one cable disagree, or two nodes have one name.
  NetworkFile finish(Repeats repeats);

 private:
  void addNodesOfForwardingHosts();
  void mergeRepeats(std::vector<GraphPlan::Link>& listed, Repeats repeats);
  void noteSimilarNames();
  void noteMissingSpeeds();
  void sortByName();

  NetworkFile file_;
  std::vector<GraphPlan::Link> arrows_;
  std::vector<SwitchId> forwardingHosts_;
  std::unordered_map<std::string, SwitchId> ids_;
};

/// Where only one listing of a cable gives its delay or rate, that holds. False if they disagree.
bool mergeTraits(LinkTraits& kept, LinkTraits other);

/// A link's delay or width as a file gives it. Throws an InputError.
std::uint16_t parseLinkFigure(std::string_view what, const std::string& text);

/// Decides what a weight is, with one note for the file if the user has not said.
class Weights {
 public:
  Weights(const ReadSettings& settings, PlanBuilder& builder)
      : areLatencies_(settings.weightsAreLatencies), builder_(builder) {}

  /// 0 if weights are ignored.
  std::uint16_t delayFor(const std::string& weight);

 private:
  std::optional<bool> areLatencies_;
  PlanBuilder& builder_;
};

}  // namespace fabricsim
