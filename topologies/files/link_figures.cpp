#include "fabricsim/topologies/files/link_figures.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include "fabricsim/topologies/files/infiniband/link_speeds.hpp"

namespace fabricsim {
namespace {

struct FigureName {
  enum class Kind { Speed, Rate, Time };

  Kind kind;
  /// Of the unit in the name, in bytes and seconds.
  std::optional<double> unit;
};

/// A name in one case, such as "gbps" or "GBPS", means bits.
std::optional<double> speedUnitIn(const std::string& unit) {
  std::string bits = canonicalName(unit);
  const bool isInOneCase = unit == bits || unit == boost::algorithm::to_upper_copy(unit);
  if (!isInOneCase || unit.empty() || unit.ends_with("B/S")) {
    return bytesPerSecondIn("1" + unit);
  }
  bits.front() = bits.front() == 'k' || bits.front() == 'b'
                     ? bits.front()
                     : boost::algorithm::to_upper_copy(bits).front();
  return bytesPerSecondIn("1" + bits);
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

/// As in "100Gbps", "100G", "100 GbE" or "4xEDR".
std::optional<double> speedWithUnitIn(const std::string& text) {
  if (const std::optional<double> gbps = infinibandGbps(text)) {
    return *gbps * bytesPerSecondInGbps;
  }
  const std::size_t end = text.find_last_of("0123456789") + 1;
  std::string unit(trim(text.substr(end)));
  const std::string rest = unit.substr(std::min<std::size_t>(1, unit.size()));
  if (rest.empty() || rest == "b" || rest == "bE" || rest == "bit") {
    unit = unit.substr(0, 1) + "bps";
  }
  const std::optional<double> number = toReal(text.substr(0, end));
  const std::optional<double> size = speedUnitIn(unit);
  return number && size ? std::optional(*number * *size) : std::nullopt;
}

/// Whether it is above 0, and fits.
bool storeFigure(std::optional<double> value, double unit, float& figure) {
  const bool fits = value && *value / unit > 1e-12 && *value / unit < 1e15;
  figure = fits ? static_cast<float>(*value / unit) : figure;
  return fits;
}

/// A link that has only this figure.
std::optional<LinkTraits> figureIn(const std::string& name, FigureName figure,
                                   const std::string& value, PlanBuilder& builder) {
  LinkTraits link;
  const std::optional<double> number = toReal(value);
  bool fits = true;
  if (figure.kind == FigureName::Kind::Time) {
    const std::optional<double> time = number ? *number * *figure.unit : secondsIn(value);
    fits = time == 0 || storeFigure(time, 1e-9, link.nanoseconds);
  } else if (!number || figure.unit) {
    fits = storeFigure(number ? *number * *figure.unit : speedWithUnitIn(value),
                       bytesPerSecondInGbps, link.gbps);
  } else if (figure.kind == FigureName::Kind::Rate) {
    link.setRate(Rate::near(*number));
  } else {
    // No link has a million Gb/s.
    const bool isInBits = *number >= 1e6;
    fits = storeFigure(number, isInBits ? 1e9 : 1, link.gbps);
    builder.note(fmt::format(
        "'{}' has no unit, and is read as {}; write a unit, as in 100Gbps, to stop this note", name,
        isInBits ? "b/s" : "Gb/s"));
  }
  return fits ? std::optional(link) : std::nullopt;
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
  const std::optional<LinkTraits> given =
      figure ? figureIn(name, *figure, value, builder) : std::nullopt;
  if (figure && !given && value.find_first_of("-0123456789") == 0) {
    throw InputError("the {} '{}' is not {}; correct it, or leave it empty", name, value,
                     figure->kind == FigureName::Kind::Time ? "a time such as 130ns"
                                                            : "a speed above 0 such as 100Gbps");
  }
  if (given && (!mergeTraits(traits, *given) || (traits.gbps > 0 && traits.rate() != Rate()) ||
                (traits.nanoseconds > 0 && traits.delay > 0))) {
    builder.note(
        fmt::format("some links have '{}' and also another value for the same quantity; the first "
                    "value that has a unit is used",
                    name));
  }
  return given.has_value();
}

}  // namespace fabricsim
