#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace fabricsim {

/// A generation of InfiniBand, with the Gb/s of one lane.
struct LaneSpeed {
  std::string_view name;
  double data;
  /// With the bits of the line code, as iblinkinfo gives it.
  double signal;
};

inline constexpr std::array<LaneSpeed, 9> laneSpeeds{{{"SDR", 2, 2.5},
                                                      {"DDR", 4, 5},
                                                      {"QDR", 8, 10},
                                                      {"FDR10", 10, 10.3125},
                                                      {"FDR", 13.64, 14.0625},
                                                      {"EDR", 25, 25.78125},
                                                      {"HDR", 50, 53.125},
                                                      {"NDR", 100, 106.25},
                                                      {"XDR", 200, 212.5}}};

/// The data rate of a link such as "4xEDR".
std::optional<double> infinibandGbps(std::string_view text);

/// The inverse, with four lanes if they give it; empty if no link has that rate.
std::string infinibandSpeedOf(double gbps);

}  // namespace fabricsim
