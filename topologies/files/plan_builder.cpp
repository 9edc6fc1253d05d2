#include "fabricsim/topologies/files/plan_builder.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <tuple>

#include "fabricsim/base/plain_text.hpp"
#include "fabricsim/base/table/number_style.hpp"
#include "fabricsim/base/text_file.hpp"
#include "fabricsim/topologies/files/readers.hpp"

namespace fabricsim {
namespace {

using Link = GraphPlan::Link;
using Ends = std::pair<std::uint32_t, std::uint32_t>;

std::vector<Ends> sortedEnds(const std::vector<Link>& links, bool reversed) {
  std::vector<Ends> ends(links.size());
  std::ranges::transform(links, ends.begin(), [&](const Link& link) {
    return reversed ? Ends(link.to.value, link.from.value) : Ends(link.from.value, link.to.value);
  });
  std::sort(ends.begin(), ends.end());
  return ends;
}

Ends unordered(const Link& link) { return std::minmax(link.from.value, link.to.value); }

/// So that leaf2 comes before leaf10.
bool naturallyBefore(const std::string& left, const std::string& right) {
  return strverscmp(left.c_str(), right.c_str()) < 0;
}

/// The same for names that differ only as a slip of the hand would make them.
std::string looseSpelling(const std::string& name) {
  const std::optional<std::int64_t> number = wholeNumberIn(name);
  return number ? std::to_string(*number)
                : canonicalName(name.substr(0, name.find_last_not_of('.') + 1));
}

void checkName(const std::string& name) {
  if (trim(name).empty() || startsBrokenValue(name)) {
    throw InputError("a name is {}",
                     trim(name).empty() ? "empty" : "the spreadsheet error " + name);
  }
  checkDecoded(name);
  if (const std::string plain = plainText(name); plain != name) {
    throw InputError("the name '{}' has a tab or another control character; remove it", plain);
  }
}

}  // namespace

SwitchId PlanBuilder::switchNamed(const std::string& name) {
  const auto [entry, isNew] = ids_.try_emplace(name, static_cast<std::uint32_t>(ids_.size()));
  if (isNew) {
    checkName(name);
    checkSizeLimits(0, static_cast<double>(ids_.size()), 0);
    file_.plan.switches.push_back({name});
  }
  return entry->second;
}

void PlanBuilder::describe(SwitchId id, std::string_view remark) {
  file_.plan.switches[id].remark = plainText(remark);
}

void PlanBuilder::identify(SwitchId id, std::string_view host, Address address) {
  file_.plan.switches[id].host = plainText(host);
  file_.plan.switches[id].address = address;
}

void PlanBuilder::note(std::string text) {
  // Only the last few are compared, so that a file with many notes is still read in linear time.
  const auto recent = file_.notes.end() - std::min<std::ptrdiff_t>(std::ssize(file_.notes), 32);
  if (std::find(recent, file_.notes.end(), text) == file_.notes.end()) {
    file_.notes.push_back(std::move(text));
  }
}

void PlanBuilder::addNode(GraphPlan::Node node) {
  checkName(node.name);
  node.remark = plainText(node.remark);
  node.host = plainText(node.host);
  file_.plan.nodes.push_back(std::move(node));
}

void PlanBuilder::addNodeToEachSwitch() {
  for (const SwitchId id : IdRange<SwitchId>(static_cast<std::uint32_t>(ids_.size()))) {
    addNode({file_.plan.switches[id].name, id});
  }
}

void PlanBuilder::addOtherPort(GraphPlan::Node port) {
  port.remark = plainText(port.remark);
  file_.plan.otherPorts.push_back(std::move(port));
}

void PlanBuilder::addNodesOfForwardingHosts() {
  if (forwardingHosts_.empty()) {
    return;
  }
  const auto speedOf = [](LinkTraits link) { return std::pair(link.gbps, link.rate().value()); };
  IdVector<SwitchId, std::optional<LinkTraits>> fastest(file_.plan.switches.size());
  for (const Link& link : file_.plan.links) {
    for (const SwitchId end : {link.from, link.to}) {
      if (speedOf(link.traits) >= speedOf(fastest[end].value_or(link.traits))) {
        fastest[end] = {
            .width = link.traits.width, .period = link.traits.period, .gbps = link.traits.gbps};
      }
    }
  }
  for (const SwitchId id : forwardingHosts_) {
    const GraphPlan::Switch& host = file_.plan.switches[id];
    addNode({host.name, id, fastest[id].value_or(LinkTraits()), host.remark});
  }
  note(fmt::format(
      "hosts that are cabled to other hosts ({} in this file, such as {}) are switches with one "
      "node each, so they forward packets",
      forwardingHosts_.size(), nameOf(forwardingHosts_.front())));
}

void PlanBuilder::addLink(SwitchId from, SwitchId to, LinkTraits traits) {
  addLink({from, to, traits});
}

void PlanBuilder::addLink(const Link& link) {
  if (link.from == link.to) {
    throw InputError("switch {} is linked to itself; remove that link",
                     file_.plan.switches[link.from].name);
  }
  file_.plan.links.push_back(link);
}

void PlanBuilder::addArrow(SwitchId from, SwitchId to, LinkTraits traits) {
  addLink(from, to, traits);
  arrows_.push_back(file_.plan.links.back());
  file_.plan.links.pop_back();
}

PlanBuilder::Repeats PlanBuilder::chooseRepeats(const ReadSettings& settings) {
  if (settings.repeatsAreParallel) {
    return *settings.repeatsAreParallel ? Repeats::Parallel : Repeats::Same;
  }
  const std::vector<Ends> forth = sortedEnds(file_.plan.links, false);
  std::vector<Ends> bothWays;
  std::ranges::set_intersection(forth, sortedEnds(file_.plan.links, true),
                                std::back_inserter(bothWays));
  if (!forth.empty() && bothWays.size() == forth.size()) {
    note(
        "every edge is listed in both directions, and each such pair is read as one link; "
        "--repeats parallel reads it as two links");
    return Repeats::Paired;
  }
  if (!bothWays.empty()) {
    note(
        "some edges are listed in both directions, and are read as parallel links; --repeats same "
        "reads each such pair as one link");
  }
  return Repeats::Parallel;
}

void PlanBuilder::mergeRepeats(std::vector<Link>& listed, Repeats repeats) {
  std::ranges::sort(listed, {}, [](const Link& link) {
    return std::tuple(unordered(link), link.from.value, link.traits);
  });
  std::vector<Link> cables;
  for (auto first = listed.begin(); first != listed.end();) {
    const auto last = std::find_if(first, listed.end(), [&](const Link& link) {
      return unordered(link) != unordered(*first);
    });
    const std::size_t start = cables.size();
    std::size_t twin = start;
    for (auto link = first; link != last; ++link) {
      const bool isRepeat =
          twin < cables.size() && (repeats == Repeats::Same || (link->from != cables[twin].from));
      if (!isRepeat) {
        cables.push_back(*link);
      } else if (!mergeTraits(cables[repeats == Repeats::Same ? twin : twin++].traits,
                              link->traits)) {
        throw InputError(
            "the link between {} and {} is given two different latencies or rates, but a link is "
            "the same in both directions; make them equal",
            file_.plan.switches[link->from].name, file_.plan.switches[link->to].name);
      }
    }
    first = last;
  }
  listed = std::move(cables);
}

void PlanBuilder::sortByName() {
  GraphPlan& plan = file_.plan;
  std::ranges::sort(plan.switches, naturallyBefore, &GraphPlan::Switch::name);
  IdVector<SwitchId, SwitchId> renumbered(plan.switches.size());
  for (const SwitchId id : IdRange<SwitchId>(static_cast<std::uint32_t>(plan.switches.size()))) {
    renumbered[ids_.at(plan.switches[id].name)] = id;
  }
  for (Link& link : plan.links) {
    link.from = renumbered[link.from];
    link.to = renumbered[link.to];
  }
  for (GraphPlan::Node& node : plan.nodes) {
    node.at = renumbered[node.at];
  }
  for (GraphPlan::Node& port : plan.otherPorts) {
    port.at = renumbered[port.at];
  }
  std::ranges::sort(plan.nodes, naturallyBefore, &GraphPlan::Node::name);
}

void PlanBuilder::noteSimilarNames() {
  const auto noteAmong = [&](const auto& parts) {
    std::unordered_map<std::string, std::string_view> spellings;
    for (const auto& part : parts) {
      const auto [known, isNew] = spellings.emplace(looseSpelling(part.name), part.name);
      if (!isNew) {
        note(fmt::format("'{}' and '{}' are read as two names; if they are one, spell them alike",
                         known->second, part.name));
        return true;
      }
    }
    return false;
  };
  if (!noteAmong(file_.plan.switches)) {
    noteAmong(file_.plan.nodes);
  }
}

void PlanBuilder::noteMissingSpeeds() {
  const auto hasSpeed = [](const auto& link) { return link.traits.gbps > 0; };
  const auto lacksOne = [](const auto& link) {
    return link.traits.gbps == 0 && link.traits.rate() == Rate();
  };
  const GraphPlan& plan = file_.plan;
  // Where a file gives no node's link a speed, it speaks only of those between switches.
  const bool nodesHaveSpeeds = std::ranges::any_of(plan.nodes, hasSpeed);
  const auto missing = std::ranges::count_if(plan.links, lacksOne) +
                       (nodesHaveSpeeds ? std::ranges::count_if(plan.nodes, lacksOne) : 0);
  if (missing > 0 && (nodesHaveSpeeds || std::ranges::any_of(plan.links, hasSpeed))) {
    note(fmt::format(
        "links without a speed ({} in this file) get the usual speed, which --bandwidth sets",
        missing));
  }
}

NetworkFile PlanBuilder::finish(Repeats repeats) {
  if (repeats != Repeats::Parallel) {
    mergeRepeats(file_.plan.links, repeats);
  }
  mergeRepeats(arrows_, Repeats::Paired);
  file_.plan.links.insert(file_.plan.links.end(), arrows_.begin(), arrows_.end());
  addNodesOfForwardingHosts();
  sortByName();
  const auto twice = std::ranges::adjacent_find(file_.plan.nodes, {}, &GraphPlan::Node::name);
  if (twice != file_.plan.nodes.end()) {
    throw InputError("node {} is attached twice, but a node can have only one link", twice->name);
  }
  noteSimilarNames();
  noteMissingSpeeds();
  return std::move(file_);
}

bool mergeTraits(LinkTraits& kept, LinkTraits other) {
  bool agreed = true;
  const auto merge = [&](auto one, auto another, decltype(one) unset) {
    agreed = agreed && (one == another || one == unset || another == unset);
    return one == unset ? another : one;
  };
  kept.delay = merge(kept.delay, other.delay, 0);
  kept.setRate(merge(kept.rate(), other.rate(), Rate()));
  kept.gbps = merge(kept.gbps, other.gbps, 0);
  kept.nanoseconds = merge(kept.nanoseconds, other.nanoseconds, 0);
  return agreed;
}

std::uint16_t parseLinkFigure(std::string_view what, const std::string& text) {
  constexpr double most = std::numeric_limits<std::uint16_t>::max();
  const std::optional<double> figure = toReal(text);
  if (!figure || *figure != std::floor(*figure) || *figure < 1 || *figure > most) {
    throw InputError("the {} '{}' is not a whole number from 1 to {}", what, text, most);
  }
  return static_cast<std::uint16_t>(*figure);
}

std::uint16_t Weights::delayFor(const std::string& weight) {
  if (!areLatencies_ && toReal(weight) != 1) {
    builder_.note(
        "its weights are ignored; --weights latency reads them as cycles, and --weights ignore "
        "stops this note");
    areLatencies_ = false;
  }
  return areLatencies_.value_or(false) ? parseLinkFigure("latency", weight) : 0;
}

}  // namespace fabricsim
