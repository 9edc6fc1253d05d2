#include "fabricsim/scenarios/figures/drawing.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"
#include "fabricsim/scenarios/figures/heat_scale.hpp"
#include "fabricsim/scenarios/figures/layout.hpp"
#include "fabricsim/scenarios/report/csv.hpp"
#include "fabricsim/topologies/files/network_writers.hpp"

namespace fabricsim {
namespace {

constexpr std::uint32_t mostLinksDrawn = 20'000;

// Of different lightness, so that groups stay apart in greyscale.
constexpr std::array groupColours{"#d6ebf8", "#f0b84d", "#ffffff"};
constexpr std::string_view deadSwitchLook =
    R"(fillcolor="#000000", fontcolor="#ffffff", shape=octagon, style=filled)";
constexpr std::string_view deadLinkLook = R"(color="#0072B2", style=dashed)";

std::string point(Position at) { return fmt::format("{:.1f},{:.1f}", at.x, at.y); }

/// A spline that bows out to one side of the straight line.
std::string arc(Position from, Position to) {
  const Position along{to.x - from.x, to.y - from.y};
  const double length = std::hypot(along.x, along.y);
  const double bow = std::min(26.0, 16 + length / 20) / length;
  const auto control = [&](double share) {
    return point(
        {from.x + share * along.x - bow * along.y, from.y + share * along.y + bow * along.x});
  };
  return fmt::format("{} {} {} {}", point(from), control(0.1), control(0.9), point(to));
}

std::string dotVertices(const FaultSet& faults, const Layout& layout, const Heat* heat,
                        const HeatScale& scale) {
  const Network& network = faults.network();
  std::string dot = fmt::format(
      "  node [shape=box, style=\"filled,rounded\", fixedsize=true, width={:.2f}, height=0.24];\n",
      layout.switchWidth / 72);
  IdVector<SwitchId, double> intoNodes(network.switchCount());
  const bool heatsSwitches = heat != nullptr && layout.nodes.empty();
  for (const NodeId node : network.nodes()) {
    double& hottest = intoNodes[network.switchOf(node)];
    hottest = heatsSwitches ? std::max(hottest, heat->shares[network.portOf(node)]) : 0;
  }
  for (const SwitchId id : network.switches()) {
    const Layout::SwitchSpot& spot = layout.switches[id];
    std::string look =
        fmt::format("fillcolor=\"{}\"", groupColours.at(heat != nullptr ? 2 : spot.group));
    if (faults.switchDead(id)) {
      look = deadSwitchLook;
    } else if (heatsSwitches) {
      look = scale.vertexLook(intoNodes[id]);
    }
    dot += fmt::format("  s{} [label={}, tooltip={}, pos=\"{}\", {}];\n", id.value,
                       dotString(layout.switches[id].text), dotString(network.topology().label(id)),
                       point(spot.at), look);
  }
  dot +=
      fmt::format("  node [shape=circle, width=0.2, height=0.2, fontsize={}, fillcolor=white];\n",
                  network.nodeCount() > 100 ? 5 : 8);
  for (std::uint32_t node = 0; node < layout.nodes.size(); ++node) {
    dot +=
        fmt::format("  n{0} [label={0}, pos=\"{1}\"];\n", node, point(layout.nodes[NodeId(node)]));
  }
  dot += "  node [shape=plaintext, style=\"\", fixedsize=false, fontsize=9, margin=0];\n";
  for (std::size_t index = 0; index < layout.captions.size(); ++index) {
    dot += fmt::format("  caption{} [label={}, pos=\"{}\"];\n", index,
                       dotString(layout.captions[index].text), point(layout.captions[index].at));
  }
  return dot;
}

std::string dotEdges(const FaultSet& faults, const Layout& layout, const Heat* heat,
                     const HeatScale& scale) {
  const Network& network = faults.network();
  std::string dot;
  for (const PortId link : network.switchLinks()) {
    const SwitchId from = network.owner(link);
    const SwitchId to = network.neighbour(link);
    std::vector<std::string> look;
    if (!faults.open(link)) {
      look.emplace_back(deadLinkLook);
    } else if (heat != nullptr) {
      look.push_back(scale.edgeLook(heat->shares[link], heat->shares[network.peer(link)]));
    }
    if (layout.inRows) {
      const bool rises = layout.switches[from].at.y < layout.switches[to].at.y;
      look.emplace_back(rises ? "tailport=n, headport=s" : "tailport=s, headport=n");
    }
    if (layout.curved[link.value]) {
      look.push_back(
          fmt::format("pos=\"{}\"", arc(layout.switches[from].at, layout.switches[to].at)));
    }
    dot += fmt::format("  s{} -- s{} [{}];\n", from.value, to.value, join(look, ", "));
  }
  for (const NodeId node : IdRange<NodeId>(static_cast<std::uint32_t>(layout.nodes.size()))) {
    std::string look(faults.nodeCutOff(node) ? deadLinkLook : "");
    if (heat != nullptr && look.empty()) {
      look = scale.edgeLook(heat->shares[network.channelFrom(node)],
                            heat->shares[network.portOf(node)]);
    }
    dot += fmt::format("  n{} -- s{} [{}];\n", node.value, network.switchOf(node).value, look);
  }
  return dot;
}

std::string linkTable(const FaultSet& faults, const Heat* heat) {
  const Network& network = faults.network();
  std::string csv;
  // `back` is the port of the switch that the link leads to.
  const auto add = [&](std::string_view kind, std::int64_t from, PortId back, bool alive,
                       double forth) {
    Row row{{"from_kind", kind},
            {"from", from},
            {"to_switch", network.topology().numberOf(network.owner(back))},
            {"to_label", network.topology().label(network.owner(back))},
            {"alive", alive}};
    if (heat != nullptr) {
      row.insert(row.end(), {{"utilisation", forth}, {"utilisation_back", heat->shares[back]}});
    }
    csv += (csv.empty() ? csvHeader(row) : "") + csvLine(row);
  };
  for (const PortId link : network.switchLinks()) {
    add("switch", network.topology().numberOf(network.owner(link)), network.peer(link),
        faults.open(link), heat != nullptr ? heat->shares[link] : 0);
  }
  for (const NodeId node : network.nodes()) {
    add("node", network.topology().numberOf(node), network.portOf(node), !faults.nodeCutOff(node),
        heat != nullptr ? heat->shares[network.channelFrom(node)] : 0);
  }
  return csv;
}

}  // namespace

bool isDrawable(const Topology& topology) { return topology.size().links() <= mostLinksDrawn; }

void checkDrawable(const Topology& topology) {
  if (!isDrawable(topology)) {
    throw InputError("{} has {} links, and the limit for a drawing is {}; draw a smaller network",
                     topology.name(), topology.size().links(), mostLinksDrawn);
  }
}

Drawing drawNetwork(const FaultSet& faults, const Heat* heat) {
  const Layout layout = layOut(faults.network());
  const HeatScale scale(heat != nullptr ? std::ranges::max(heat->shares) : 0);
  const std::string title = (heat != nullptr ? heat->title : faults.network().topology().name()) +
                            (faults.any() ? " (dead: black octagons, dashed links)" : "");
  const std::string head = fmt::format(
      "// Edit freely, then draw it with: neato -n2 -Tpdf -O <this file>\n"
      "graph network {{\n"
      "  graph [label={}, labelloc=b, fontname=Helvetica, fontsize=10, size=\"14,14\",\n"
      "         outputorder=edgesfirst, splines=line, pad=0.1];\n"
      "  node [fontname=Helvetica, fontsize=9, penwidth=0.7];\n"
      "  edge [color=\"#444444\", penwidth=0.6];\n",
      heat != nullptr ? scale.legend(title, layout.nodes.empty()) : dotString(title));
  return {head + dotVertices(faults, layout, heat, scale) + dotEdges(faults, layout, heat, scale) +
              "}\n",
          linkTable(faults, heat)};
}

}  // namespace fabricsim
