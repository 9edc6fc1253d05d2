#include "fabricsim/sim/traffic/booksim_patterns.hpp"

#include <cmath>
#include <map>
#include <numeric>

#include "fabricsim/sim/traffic/fixed_patterns.hpp"

namespace fabricsim {
namespace {

/// Each packet goes to one of `count` equally likely destinations, which may repeat.
struct Outcomes {
  std::int64_t count;
  std::function<std::int64_t(std::int64_t source, std::int64_t outcome)> destination;
};

Outcomes anyOf(const std::vector<std::int64_t>& nodes) {
  if (nodes.empty()) {
    throw InputError("it leaves no node to send to");
  }
  return {std::ssize(nodes),
          [nodes](std::int64_t /*source*/, std::int64_t outcome) { return nodes[outcome]; }};
}

std::vector<std::int64_t> numbersIn(std::string_view text, std::int64_t least, std::int64_t most) {
  std::vector<std::int64_t> numbers;
  for (const std::string& item : booksimItems(text)) {
    numbers.push_back(parseInteger(item, least, most));
  }
  return numbers;
}

Outcomes hotspots(const std::vector<std::string>& arguments, std::int64_t nodes) {
  constexpr int maxWeight = 10'000;
  const std::vector<std::int64_t> spots = numbersIn(arguments.front(), 0, nodes - 1);
  const std::vector<std::int64_t> weights =
      numbersIn(arguments.size() > 1 ? arguments[1] : "1", 1, maxWeight);
  std::vector<std::int64_t> repeated;
  for (std::size_t index = 0; index < spots.size(); ++index) {
    repeated.insert(repeated.end(), weights[std::min(index, weights.size() - 1)], spots[index]);
  }
  return anyOf(repeated);
}

Outcomes allBut(const std::string& excluded, std::int64_t nodes) {
  std::vector<std::int64_t> others(nodes);
  std::iota(others.begin(), others.end(), 0);
  for (const std::int64_t node : numbersIn(excluded, 0, nodes - 1)) {
    std::erase(others, node);
  }
  return anyOf(others);
}

/// For the patterns that take k, n and xr, and read an id as n digits in base k xr.
Outcomes byDigits(const BooksimCall& call, std::int64_t nodes) {
  const auto number = [&](std::size_t index) {
    return parseInteger(call.arguments[index], 1, maxNodesOrSwitches);
  };
  const std::int64_t base = number(0) * number(2);
  const std::int64_t digits = call.name == "badperm_yarc" ? 2 : number(1);
  if (std::pow(base, digits) > static_cast<double>(nodes) || digits > nodes ||
      (call.name == "badperm_yarc" && base * base != nodes)) {
    throw InputError(
        "ids of {} digits in base {} do not fit {} nodes; choose the arguments k, n and xr to "
        "match the network",
        digits, base, nodes);
  }
  if (call.name == "badperm_yarc") {
    return {base, [=](std::int64_t source, std::int64_t outcome) {
              return outcome * base + source / base;
            }};
  }
  const std::int64_t shift = call.name == "tornado" ? (base + 1) / 2 - 1 : 1;
  return {1, [=](std::int64_t source, std::int64_t /*outcome*/) {
            std::int64_t partner = 0;
            for (std::int64_t digit = 0, unit = 1; digit < digits; ++digit, unit *= base) {
              partner += (source / unit + shift) % base * unit;
            }
            return partner;
          }};
}

/// Half the packets go to a node of the 3 by 3 around the source, and the rest anywhere.
Outcomes tapered(std::int64_t nodes) {
  constexpr std::int64_t side = 8;
  constexpr std::int64_t half = side * side * 9;
  if (nodes != side * side) {
    throw InputError("it needs 64 nodes, and there are {}", nodes);
  }
  return {2 * half, [=](std::int64_t source, std::int64_t outcome) {
            return (outcome < half ? nodes + source + side * (outcome % 3 - 1) + outcome / 3 % 3 - 1
                                   : outcome) %
                   nodes;
          }};
}

Outcomes outcomesOf(std::string_view text, const Topology& topology) {
  struct Pattern {
    std::size_t leastArguments;
    std::size_t maxArguments;
    std::function<Outcomes()> make;
  };
  const BooksimCall call(text);
  const std::int64_t nodes = topology.size().nodes;
  const auto plain = [](std::int64_t count, auto destination) {
    return Pattern{0, 0, [=] { return Outcomes{count, destination}; }};
  };
  const auto paired = [&](Pairing (*pairingOf)(const Topology&)) {
    return Pattern{0, 0, [&, pairingOf] {
                     return Outcomes{1, [pairing = pairingOf(topology)](std::int64_t source,
                                                                        std::int64_t /*outcome*/) {
                                       return pairing(static_cast<std::uint32_t>(source));
                                     }};
                   }};
  };
  const Pattern digitWise{3, 3, [&] { return byDigits(call, nodes); }};
  const auto nextGroup = [&] {
    const std::int64_t k = parseInteger(call.arguments.front(), 1, 1000);
    return Outcomes{2 * k * k, [=, group = 2 * k * k](std::int64_t source, std::int64_t outcome) {
                      return ((source / group + 1) * group + outcome) % nodes;
                    }};
  };
  const std::map<std::string, Pattern> patterns{
      {"uniform", plain(nodes, [](auto /*source*/, auto outcome) { return outcome; })},
      {"diagonal",
       plain(3, [=](auto source, auto outcome) { return (source + outcome / 2) % nodes; })},
      {"asymmetric",
       plain(2, [=](auto source,
                    auto outcome) { return source % (nodes / 2) + outcome * (nodes / 2); })},
      {"transpose", paired(transposePairing)},
      {"bitcomp", paired(bitComplementPairing)},
      {"bitrev", paired(bitReversalPairing)},
      {"shuffle", paired(shufflePairing)},
      {"tornado", digitWise},
      {"neighbor", digitWise},
      {"badperm_yarc", digitWise},
      {"bad_dragon", {1, 2, nextGroup}},
      {"taper64", {0, 0, [&] { return tapered(nodes); }}},
      {"hotspot", {1, 2, [&] { return hotspots(call.arguments, nodes); }}},
      {"background", {1, 1, [&] { return allBut(call.arguments.front(), nodes); }}}};

  const auto found = patterns.find(call.name);
  if (found == patterns.end()) {
    std::vector<std::string> names;
    std::ranges::transform(patterns, std::back_inserter(names),
                           [](const auto& each) { return each.first; });
    throw InputError("{}", unknownNameMessage("pattern", call.name, names));
  }
  if (const Pattern& pattern = found->second; call.arguments.size() < pattern.leastArguments ||
                                              call.arguments.size() > pattern.maxArguments) {
    throw InputError("{} takes from {} to {} arguments, as in hotspot(5) or tornado({{8,2,1}})",
                     call.name, pattern.leastArguments, pattern.maxArguments);
  }
  return withErrorPlace(call.name, found->second.make);
}

/// A destination that is cut off is drawn again.
class BooksimTraffic final : public Traffic {
 public:
  BooksimTraffic(FaultSet faults, Outcomes outcomes)
      : faults_(std::move(faults)), outcomes_(std::move(outcomes)) {}

  bool sends(NodeId source) const override {
    for (std::int64_t outcome = 0; !faults_.nodeCutOff(source) && outcome < outcomes_.count;
         ++outcome) {
      if (!faults_.nodeCutOff(destinationOf(source, outcome))) {
        return true;
      }
    }
    return false;
  }

  NodeId draw(NodeId source, RandomStream& random) const override {
    while (true) {
      const NodeId destination =
          destinationOf(source, random.below(static_cast<std::uint32_t>(outcomes_.count)));
      if (!faults_.nodeCutOff(destination)) {
        return destination;
      }
    }
  }

  std::vector<Flow> flowsFrom(NodeId source) const override {
    std::vector<Flow> flows;
    for (std::int64_t outcome = 0; outcome < outcomes_.count; ++outcome) {
      flows.push_back({destinationOf(source, outcome), 0});
    }
    std::erase_if(flows, [&](const Flow& flow) { return faults_.nodeCutOff(flow.destination); });
    for (Flow& flow : flows) {
      flow.share = 1.0 / static_cast<double>(flows.size());
    }
    return flows;
  }

 private:
  NodeId destinationOf(NodeId source, std::int64_t outcome) const {
    return NodeId(static_cast<std::uint32_t>(outcomes_.destination(source.value, outcome)));
  }

  FaultSet faults_;
  Outcomes outcomes_;
};

/// Splits at the commas that stand outside all brackets.
std::vector<std::string> outerItems(std::string_view text) {
  std::vector<std::string> items(1);
  int depth = 0;
  for (const char letter : text) {
    depth += (letter == '{' || letter == '(' ? 1 : 0) - (letter == '}' || letter == ')' ? 1 : 0);
    if (letter == ',' && depth == 0) {
      items.emplace_back();
    } else {
      items.back() += letter;
    }
  }
  if (depth != 0) {
    throw InputError("the brackets in '{}' do not pair up", text);
  }
  return items;
}

}  // namespace

std::vector<std::string> booksimItems(std::string_view text) {
  return outerItems(text.starts_with('{') && text.ends_with('}') ? text.substr(1, text.size() - 2)
                                                                 : text);
}

BooksimCall::BooksimCall(std::string_view text) : name(text.substr(0, text.find('('))) {
  if (name != text && !text.ends_with(')')) {
    throw InputError("'{}' lacks its closing bracket", text);
  }
  if (text.size() > name.size() + 2) {
    const std::string_view list = text.substr(name.size() + 1, text.size() - name.size() - 2);
    if (outerItems(list).size() > 1) {
      throw InputError("BookSim reads several arguments only in braces, as in {}({{{}}})", name,
                       list);
    }
    arguments = booksimItems(list);
  }
}

std::string BooksimCall::text() const {
  return arguments.empty() ? name : fmt::format("{}({{{}}})", name, join(arguments, ","));
}

TrafficEntry booksimTraffic() {
  const auto outcomesOn = [](const Topology& topology, const TrafficSettings& settings) {
    return outcomesOf(settings.as<BooksimTrafficOptions>().pattern, topology);
  };
  return {
      .name = "booksim",
      .help = "BookSim's pattern that --booksim-traffic names; a node may address itself",
      .make =
          [=](const FaultSet& faults, const TrafficSettings& settings, RandomStream /*random*/) {
            return std::make_unique<BooksimTraffic>(
                faults, outcomesOn(faults.network().topology(), settings));
          },
      .check = outcomesOn,
      .options = TrafficSettings::startingAs(BooksimTrafficOptions())};
}

}  // namespace fabricsim
