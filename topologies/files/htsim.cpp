// htsim's fat trees. Nodes, Tiers and Podsize come first, and then the settings of each tier, from
// "Tier 0" for the top-of-rack switches.

#include <algorithm>
#include <map>

#include "fabricsim/topologies/files/file_limits.hpp"
#include "fabricsim/topologies/files/plan_builder.hpp"
#include "fabricsim/topologies/files/readers.hpp"

namespace fabricsim {
namespace {

/// The settings of the whole tree, or of one tier.
struct HtsimSection {
  std::int64_t count(const std::string& key, std::int64_t otherwise = 0) const {
    const std::int64_t value = values.contains(key) ? values.at(key) : otherwise;
    if (value == 0) {
      throw InputError("line {}: {} is missing or 0 in the section that starts here", line,
                       replaceAll(key, "-", "_"));
    }
    return value;
  }

  LinkTraits downlinks() const {
    const auto figure = [&](const char* key) {
      return values.contains(key) ? static_cast<float>(values.at(key)) : 0;
    };
    return {.gbps = figure("downlink-speed-gbps"), .nanoseconds = figure("downlink-latency-ns")};
  }

  int line;
  std::map<std::string, std::int64_t> values;
};

void noteIfIgnored(const std::string& setting, PlanBuilder& builder) {
  for (const auto& [start, flag] :
       {std::pair("queue", "--buffer-flits"), {"switch", "--switch-delay"}}) {
    if (canonicalName(setting).starts_with(start)) {
      builder.note(fmt::format("{} is ignored; {} sets it for all switches", setting, flag));
    }
  }
}

/// The whole tree's comes first.
std::vector<HtsimSection> htsimSectionsIn(const TextLines& lines, PlanBuilder& builder) {
  static const std::vector<std::string> ofTree{"nodes", "tiers", "podsize"};
  static const std::vector<std::string> ofTier{"downlink-speed-gbps",
                                               "downlink-latency-ns",
                                               "radix-up",
                                               "radix-down",
                                               "bundle",
                                               "oversubscribed",
                                               "queue-up",
                                               "queue-down",
                                               "switch-latency-ns"};
  std::vector<HtsimSection> sections{{lines.front().number}};
  for (const TextLine& line : lines) {
    onLine(line.number, [&] {
      const std::vector<std::string> words = wordsOf(line.text);
      if (words.size() != 2) {
        throw InputError("expected a setting of htsim and its number, as in Radix_Down 4");
      }
      const std::string key = canonicalName(words[0]);
      const std::int64_t value = parseInteger(words[1], 0, 1'000'000'000);
      if (key == "tier" && value + 1 == std::ssize(sections)) {
        sections.push_back({line.number});
        return;
      }
      const std::vector<std::string>& known = sections.size() == 1 ? ofTree : ofTier;
      if (std::ranges::count(known, key) == 0) {
        throw InputError("{}", key == "tier" ? "the tiers must come in order, from Tier 0"
                                             : unknownNameMessage("setting", words[0], known));
      }
      sections.back().values[key] = value;
      if (value > 0) {
        noteIfIgnored(words[0], builder);
      }
    });
  }
  return sections;
}

std::int64_t wholeQuotient(std::int64_t whole, std::int64_t part, int line, std::string_view what) {
  if (whole % part != 0) {
    throw InputError("line {}: {} ({} and {}) do not divide evenly", line, what, whole, part);
  }
  return whole / part;
}

/// How a tier's switches are joined to those above: each to `parents` of them, by `bundle` cables.
struct Uplinks {
  Uplinks(const HtsimSection& below, const HtsimSection& above, std::int64_t children)
      : bundle(above.count("bundle", 1)),
        parents(wholeQuotient(below.count("radix-up"), bundle, above.line, "Radix_Up and Bundle")),
        traits(above.downlinks()) {
    if (above.count("radix-down") != children * bundle) {
      throw InputError("line {}: this tier's Radix_Down must be {}, for {} switches below it",
                       above.line, children * bundle, children);
    }
  }

  std::int64_t bundle;
  std::int64_t parents;
  LinkTraits traits;
};

}  // namespace

NetworkFile readHtsim(const TextLines& lines, const ReadSettings& /*settings*/) {
  constexpr std::size_t maxLines = 1000;
  checkFileLength(lines);
  if (lines.size() > maxLines) {
    throw InputError("line {}: a fat tree of htsim has only a few settings; remove the rest",
                     lines[maxLines].number);
  }
  PlanBuilder builder;
  const std::vector<HtsimSection> sections = htsimSectionsIn(lines, builder);
  const HtsimSection& tree = sections[0];
  const std::int64_t nodes = tree.count("nodes");
  const std::int64_t pods =
      wholeQuotient(nodes, tree.count("podsize"), tree.line, "Nodes and Podsize");
  const std::int64_t tiers = tree.count("tiers");
  if (tiers + 1 != std::ssize(sections) || tiers > 3 || tiers < (pods > 1 ? 3 : 2) ||
      sections[1].count("bundle", 1) > 1) {
    throw InputError(
        "line {}: expected 3 tiers, or 2 in a single pod, each with its settings, and no Bundle in "
        "Tier 0",
        tree.line);
  }
  const std::int64_t nodesInRack = sections[1].count("radix-down");
  const std::int64_t racksInPod =
      wholeQuotient(nodes / pods, nodesInRack, sections[1].line, "Podsize and Radix_Down");

  const Uplinks inPod(sections[1], sections[2], racksInPod);
  SizeTally tally;
  tally.addDevices(static_cast<double>(nodes + pods * racksInPod + pods * inPod.parents));
  tally.addLinks(static_cast<double>(nodes));

  const auto named = [&](std::string_view kind, std::int64_t id) {
    return builder.switchNamed(fmt::format("{}{}", kind, id));
  };
  // parentOf(child, i) gives its i-th parent.
  const auto connect = [&](std::string_view kind, std::int64_t count, const Uplinks& up,
                           auto parentOf) {
    tally.addLinks(static_cast<double>(count * up.parents * up.bundle));
    for (std::int64_t child = 0; child < count; ++child) {
      for (std::int64_t cable = 0; cable < up.parents * up.bundle; ++cable) {
        builder.addLink(named(kind, child), parentOf(child, cable / up.bundle), up.traits);
      }
    }
  };
  connect("tor", pods * racksInPod, inPod, [&](std::int64_t rack, std::int64_t index) {
    return named("agg", rack / racksInPod * inPod.parents + index);
  });
  if (tiers == 3) {
    const Uplinks toCore(sections[2], sections[3], pods);
    tally.addDevices(static_cast<double>(inPod.parents * toCore.parents));
    connect("agg", pods * inPod.parents, toCore, [&](std::int64_t child, std::int64_t index) {
      return named("core", child % inPod.parents + inPod.parents * index);
    });
  }
  for (std::int64_t node = 0; node < nodes; ++node) {
    builder.addNode(
        {std::to_string(node), named("tor", node / nodesInRack), sections[1].downlinks()});
  }
  return builder.finish(PlanBuilder::Repeats::Parallel);
}

}  // namespace fabricsim
