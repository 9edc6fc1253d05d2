#include "fabricsim/sim/programs/transport/message_config.hpp"

#include <spdlog/spdlog.h>

#include "fabricsim/base/units.hpp"

namespace fabricsim {

void MessageConfig::declare(OptionSet& options) {
  const OptionSet::Heading heading(options, Option::Section::Messages);
  options.add("header-bytes", "Added to the data of each message, in bytes", headerBytes,
              byteCountIn(0, 1 << 20));
  options.add("overhead", "Software time for each message at each of its ends, in cycles", overhead,
              cyclesIn<Cycle>(0, 1'000'000'000));
  options.addSwitch("retransmit", "Acknowledge packets, and send the lost ones again", retransmits);
  options.add("window",
              "Packets that may be unacknowledged between two nodes; else four round trips' worth",
              window, optionally(integerIn(1, 1 << 20)));
  options.add("timeout",
              "Wait for an acknowledgement, in cycles; else 8 times a round trip and a window",
              timeout, optionally(cyclesIn<Cycle>(1, 1'000'000'000)));
  options.add("retries", "Resendings in a row, at doubling intervals, before a node gives up",
              retries, integerIn(0, 20));
}

void MessageConfig::warnOfIdleSettings() const {
  if (!retransmits && (window || timeout || retries != MessageConfig().retries)) {
    spdlog::warn("--window, --timeout and --retries have no effect without --retransmit");
  }
}

}  // namespace fabricsim
