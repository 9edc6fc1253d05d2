#include "fabricsim/sim/traffic/packet_mix.hpp"

#include <algorithm>

namespace fabricsim {

double PacketMix::shareOf(const Length& length) const {
  double weights = 0;
  for (const Length& each : lengths) {
    weights += each.weight;
  }
  return length.weight / weights;
}

double PacketMix::meanFlits() const {
  double mean = 0;
  for (const Length& length : lengths) {
    mean += length.flits * shareOf(length);
  }
  return mean;
}

int PacketMix::maxFlits() const { return std::ranges::max(lengths, {}, &Length::flits).flits; }

int PacketMix::draw(RandomStream& random) const {
  auto length = lengths.begin();
  for (double left = lengths.size() > 1 ? random.unit() : 0;
       length + 1 != lengths.end() && left >= shareOf(*length); ++length) {
    left -= shareOf(*length);
  }
  return length->flits;
}

ValueKind<std::vector<PacketMix::Length>> packetLengths() {
  return listOf<PacketMix::Length>(
      {"FLITS:WEIGHT",
       [](std::string_view text) {
         constexpr int most = 1'000'000;
         const std::vector<std::string> parts = split(text, ':');
         if (parts.size() > 2) {
           throw InputError("'{}' has more than a length and a weight; write it as in 1:3,8:1",
                            text);
         }
         return PacketMix::Length{
             static_cast<int>(parseInteger(parts.front(), 1, most)),
             parts.size() == 2 ? static_cast<int>(parseInteger(parts[1], 1, most)) : 1};
       },
       [](const PacketMix::Length& length) {
         return fmt::format("{}:{}", length.flits, length.weight);
       }});
}

}  // namespace fabricsim
