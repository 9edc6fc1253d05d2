#include "fabricsim/sim/programs/jobs/running_job.hpp"

namespace fabricsim {

std::string RunningJob::nameOf(int rank, const Topology& topology) {
  return fmt::format("rank {} (node {})", rank, topology.descriptionOf(user().nodes()[rank]));
}

std::string RunningJob::whoWaits(int first, const Topology& topology) {
  constexpr int maxNamed = 6;
  const auto ranks = static_cast<int>(user().nodes().size());
  std::string text;
  int waiting = 0;
  for (int offset = 0; offset < ranks; ++offset) {
    const int rank = (first + offset) % ranks;
    if (const std::string wait = waitOf(rank, topology); !wait.empty() && ++waiting <= maxNamed) {
      text += fmt::format("; {} {}", nameOf(rank, topology), wait);
    }
  }
  return waiting > maxNamed ? fmt::format("{}; {} more wait", text, waiting - maxNamed) : text;
}

}  // namespace fabricsim
