#pragma once

#include <stdexcept>
#include <string>

#include "tests/support/program.hpp"

// What the comparisons with other simulators share.

namespace fabricsim {

struct Speed {
  double traversals;
  ProgramRun run;
  double latency;

  double perSecond() const { return traversals / run.cpuSeconds; }
};

/// Of one of our commands, as a whole process on one core.
inline Speed speedOf(const std::string& command, const ScratchFolder& folder = {}) {
  const ProgramRun run = runFabricsim(command + " --jobs 1 --format csv", folder);
  const Result row = parseResults(run.out).at(0);
  return {row["traversals"], run, row.text("latency").empty() ? 0 : row["latency"]};
}

inline double lastFigure(const std::string& output, const std::string& label) {
  const std::size_t place = output.rfind(label);
  if (place == std::string::npos) {
    throw std::runtime_error("the peer did not print '" + label + "': " + output);
  }
  return std::stod(output.substr(place + label.size()));
}

}  // namespace fabricsim
