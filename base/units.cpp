#include "fabricsim/base/units.hpp"

namespace fabricsim {
namespace {

struct Unit {
  std::string name;
  double size;
};

std::vector<Unit> withPrefixes(const std::vector<Unit>& bases) {
  std::vector<Unit> units;
  for (const Unit& base : bases) {
    for (const Unit& prefix : {Unit{"", 1}, {"k", 1e3}, {"M", 1e6}, {"G", 1e9}, {"T", 1e12}}) {
      units.push_back({prefix.name + base.name, prefix.size * base.size});
    }
  }
  return units;
}

double parseQuantity(std::string_view text, const std::vector<Unit>& units,
                     const std::string& example) {
  // Far enough from a double's limits for any link's width or latency to multiply it.
  constexpr double least = 1e-18;
  constexpr double most = 1e24;
  const std::string written = replaceAll(std::string(trim(text)), "/s", "ps");
  std::vector<std::string> names;
  for (const Unit& unit : units) {
    names.push_back(unit.name);
    const std::optional<double> number =
        written.ends_with(unit.name) ? toReal(written.substr(0, written.size() - unit.name.size()))
                                     : std::nullopt;
    if (number && *number * unit.size >= least && *number * unit.size <= most) {
      return *number * unit.size;
    }
    if (number) {
      throw InputError("{} is too {}; give a value above 0, such as {}", text,
                       *number * unit.size < least ? "small" : "large", example);
    }
  }
  throw InputError("'{}' is not a number with a unit, such as {}. The units are: {}", text, example,
                   join(names, ", "));
}

ValueKind<double> quantity(std::string placeholder, const std::vector<Unit>& units,
                           const std::string& usualUnit) {
  const double usualSize = std::ranges::find(units, usualUnit, &Unit::name)->size;
  return {std::move(placeholder),
          [=](std::string_view text) { return parseQuantity(text, units, "100" + usualUnit); },
          [=](double value) { return fmt::format("{:.12g}{}", value / usualSize, usualUnit); }};
}

}  // namespace

ValueKind<double> bytesPerSecond() {
  return quantity("RATE", withPrefixes({{"bps", 0.125}, {"Bps", 1}}), "Gbps");
}

ValueKind<double> seconds() {
  return quantity("TIME", {{"s", 1}, {"ms", 1e-3}, {"us", 1e-6}, {"ns", 1e-9}, {"ps", 1e-12}},
                  "ns");
}

ValueKind<double> flopsPerSecond() { return quantity("SPEED", withPrefixes({{"f", 1}}), "Gf"); }

}  // namespace fabricsim
