#include "fabricsim/topologies/variant.hpp"

#include <algorithm>
#include <map>

#include "fabricsim/base/value_kinds.hpp"

namespace fabricsim {
namespace {

constexpr std::string_view nodeKind = "node";
constexpr std::string_view anyKind = "link";
constexpr int maxDelay = 65'535;
constexpr double maxRate = 1024;

LinkSetting parseSetting(const std::string& kind, bool isRate, const std::string& text,
                         const Units& units) {
  const std::string plain = units.withoutUnits(text, isRate ? Measure::Rate : Measure::Cycles);
  if (isRate) {
    return {kind, true, realIn(1 / maxRate, maxRate).parse(plain),
            static_cast<float>(bytesPerSecondIn(text).value_or(0) / bytesPerSecondInGbps)};
  }
  return {kind, false, static_cast<double>(parseInteger(plain, 1, maxDelay)),
          static_cast<float>(secondsIn(text).value_or(0) * 1e9)};
}

}  // namespace

bool TopologyVariant::changesRates() const {
  for (const auto* variant = this; variant != nullptr;
       variant = dynamic_cast<const TopologyVariant*>(variant->base_.get())) {
    if (!variant->slowLinks_.empty() ||
        std::ranges::any_of(variant->settings_, &LinkSetting::isRate)) {
      return true;
    }
  }
  return false;
}

std::shared_ptr<const Topology> TopologyVariant::beforeSlowLinks(const Topology& topology) {
  const auto* variant = dynamic_cast<const TopologyVariant*>(&topology);
  while (variant != nullptr && variant->slowLinks_.empty()) {
    variant = dynamic_cast<const TopologyVariant*>(variant->base_.get());
  }
  return variant != nullptr ? variant->base_ : nullptr;
}

void TopologyVariant::wire(Wiring& wiring) const {
  base_->wire(wiring);
  const std::vector<std::string> kinds = base_->linkKinds();
  const auto isOfKind = [&](SwitchId from, SwitchId to, const std::string& kind) {
    if (!to.valid() || kind == nodeKind) {
      return !to.valid() && kind == nodeKind;
    }
    return kind == anyKind || kind == kinds[base_->linkKind(from, to)];
  };
  for (const LinkSetting& setting : settings_) {
    wiring.adjustLinks([&](SwitchId from, SwitchId to, LinkTraits& traits) {
      if (!isOfKind(from, to, setting.kind)) {
        return;
      }
      if (setting.isRate) {
        traits.setRate(Rate::near(setting.value));
        traits.gbps = setting.real;
      } else {
        traits.delay = static_cast<std::uint16_t>(setting.value);
        traits.nanoseconds = setting.real;
      }
    });
  }
  for (const auto& [port, share] : slowLinks_) {
    wiring.slowDown(port, share);
  }
}

std::int64_t TopologyVariant::longestPathDelay(int defaultDelay) const {
  int longest = defaultDelay;
  for (const LinkSetting& setting : settings_) {
    longest = std::max(longest, setting.isRate ? 0 : static_cast<int>(setting.value));
  }
  return base_->longestPathDelay(longest);
}

std::shared_ptr<const Topology> withLinkSettings(std::shared_ptr<const Topology> topology,
                                                 std::string_view text, const Units& units) {
  std::vector<std::string> kinds = topology->linkKinds();
  kinds.insert(kinds.begin(), {std::string(nodeKind), std::string(anyKind)});
  std::vector<std::string> keys;
  for (const std::string& kind : kinds) {
    keys.insert(keys.end(), {kind + "-delay", kind + "-rate"});
  }

  // In the order of the keys, so that a kind overrides "link" and one network has one name.
  std::map<std::size_t, LinkSetting> given;
  for (const std::string& item : split(text, ',')) {
    const std::vector<std::string> parts = split(item, '=');
    if (parts.size() != 2) {
      throw InputError("'{}' is not a setting such as link-delay=5; the numbers come first", item);
    }
    const std::size_t key = std::ranges::find(keys, canonicalName(parts[0])) - keys.begin();
    if (key == keys.size()) {
      throw InputError("{}", unknownNameMessage("setting", parts[0], keys));
    }
    const bool isRate = key % 2 == 1;
    const LinkSetting setting = withErrorPlace(
        keys[key], [&] { return parseSetting(kinds[key / 2], isRate, parts[1], units); });
    if (!given.emplace(key, setting).second) {
      throw InputError("{} is set twice; keep one", keys[key]);
    }
  }
  std::string name = topology->name();
  std::vector<LinkSetting> settings;
  for (const auto& [key, setting] : given) {
    name += setting.real > 0
                ? fmt::format(",{}={}{}", keys[key], setting.real, setting.isRate ? "Gbps" : "ns")
                : fmt::format(",{}={}", keys[key], setting.value);
    settings.push_back(setting);
  }
  return std::make_shared<TopologyVariant>(std::move(topology), name, std::move(settings));
}

}  // namespace fabricsim
