#include "fabricsim/topologies/files/link_figures.hpp"

#include <cctype>

#include "fabricsim/topologies/files/infiniband/link_speeds.hpp"

namespace fabricsim {
namespace {

struct FigureName {
  enum class Kind { Speed, Rate, Time };

  Kind kind;
  /// Of the unit in the name, in bytes and seconds.
  std::optional<double> unit;
};

/// A name in lower case, such as "gbps", means bits.
std::optional<double> speedUnitIn(std::string unit) {
  if (!unit.empty() && unit == canonicalName(unit) && !bytesPerSecondIn("1" + unit)) {
    unit.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(unit.front())));
  }
  return bytesPerSecondIn("1" + unit);
}

std::optional<FigureName> figureNamed(std::string_view written) {
  using enum FigureName::Kind;
  std::string name(written);
  std::erase_if(name, [](char letter) {
    return std::string_view(" _-()[]").find(letter) != std::string_view::npos;
  });
  name.erase(0, canonicalName(name).starts_with("link") ? 4 : 0);
  const std::string lower = canonicalName(name);
  if (lower == "rate" || lower == "flitspercycle") {
    return FigureName{Rate};
  }
  if (lower == "speedraw") {  // The Internet Topology Zoo's.
    return FigureName{Speed, speedUnitIn("bps")};
  }
  for (const std::string_view stem : {"latency", "delay"}) {
    if (const auto unit =
            lower.starts_with(stem) ? secondsIn("1" + lower.substr(stem.size())) : std::nullopt) {
      return FigureName{Time, unit};
    }
  }
  for (const std::string_view stem :
       {"bandwidth", "speed", "capacity", "datarate", "rate", "bw", ""}) {
    const auto unit =
        lower.starts_with(stem) ? speedUnitIn(name.substr(stem.size())) : std::nullopt;
    if (unit || (lower == stem && !stem.empty())) {
      return FigureName{Speed, unit};
    }
  }
  return std::nullopt;
}

/// As in "100Gbps", "100G" or "4xEDR".
std::optional<double> speedWithUnitIn(const std::string& text) {
  if (const std::optional<double> gbps = infinibandGbps(text)) {
    return *gbps * bytesPerSecondInGbps;
  }
  const bool endsInPrefix = text.ends_with('G') || text.ends_with('M') || text.ends_with('T');
  return bytesPerSecondIn(endsInPrefix ? text + "bps" : text);
}

/// Whether it is above 0, and fits.
bool storeFigure(std::optional<double> value, double unit, float& figure) {
  const bool fits = value && *value / unit > 1e-12 && *value / unit < 1e15;
  figure = fits ? static_cast<float>(*value / unit) : figure;
  return fits;
}

}  // namespace

void takeLatency(const std::string& text, LinkTraits& traits) {
  if (!storeFigure(secondsIn(text), 1e-9, traits.nanoseconds)) {
    traits.delay = parseLinkFigure("latency", text);
  }
}

bool namesLinkFigure(std::string_view name) { return figureNamed(name).has_value(); }

bool takeLinkFigure(const std::string& name, const std::string& value, LinkTraits& traits,
                    PlanBuilder& builder) {
  const std::optional<FigureName> figure = figureNamed(name);
  if (!figure) {
    return false;
  }
  const std::optional<double> number = toReal(value);
  const std::optional<double> inUnit =
      number && figure->unit ? std::optional(*number * *figure->unit) : std::nullopt;
  if (figure->kind == FigureName::Kind::Time) {
    return storeFigure(number ? inUnit : secondsIn(value), 1e-9, traits.nanoseconds);
  }
  if (!number || inUnit) {
    return storeFigure(number ? inUnit : speedWithUnitIn(value), bytesPerSecondInGbps, traits.gbps);
  }
  if (figure->kind == FigureName::Kind::Rate) {
    traits.setRate(Rate::near(*number));
    return true;
  }
  // No link has a million Gb/s.
  const bool isInBits = *number >= 1e6;
  const bool fits = storeFigure(number, isInBits ? 1e9 : 1, traits.gbps);
  if (fits) {
    builder.note(fmt::format(
        "'{}' has no unit, and is read as {}; write one as in 100Gbps to stop this note", name,
        isInBits ? "b/s" : "Gb/s"));
  }
  return fits;
}

}  // namespace fabricsim
