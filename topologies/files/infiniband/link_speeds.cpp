#include "fabricsim/topologies/files/infiniband/link_speeds.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "fabricsim/base/text.hpp"

namespace fabricsim {
namespace {

constexpr std::array laneCounts{4, 1, 2, 8, 12};

}  // namespace

std::optional<double> infinibandGbps(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  if (cross == std::string_view::npos) {
    return std::nullopt;
  }
  const std::int64_t lanes = toInteger(text.substr(0, cross)).value_or(0);
  const auto* speed = std::ranges::find(laneSpeeds, trim(text.substr(cross + 1)), &LaneSpeed::name);
  return speed != laneSpeeds.end() && std::ranges::count(laneCounts, lanes) > 0
             ? std::optional(static_cast<double>(lanes) * speed->data)
             : std::nullopt;
}

std::string infinibandSpeedOf(double gbps) {
  for (const int lanes : laneCounts) {
    for (const LaneSpeed& speed : laneSpeeds) {
      if (std::abs(lanes * speed.data - gbps) < 1e-5 * gbps) {
        return fmt::format("{}x{}", lanes, speed.name);
      }
    }
  }
  return "";
}

}  // namespace fabricsim
