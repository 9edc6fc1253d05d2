#include "fabricsim/sim/traffic/matrix_traffic.hpp"

#include <algorithm>
#include <map>

namespace fabricsim {
namespace {

class MatrixTraffic final : public Traffic {
 public:
  MatrixTraffic(const FaultSet& faults, const TrafficMatrix& matrix)
      : rows_(faults.network().nodeCount()) {
    double total = 0;
    double senders = 0;
    for (const auto& [source, destination, rate] : matrix) {
      if (rate > 0 && !faults.nodeCutOff(source) && !faults.nodeCutOff(destination)) {
        senders += sends(source) ? 0 : 1;
        total += rate;
        rows_[source].push_back(
            {destination, rate + (sends(source) ? rows_[source].back().rateSoFar : 0)});
      }
    }
    meanRate_ = total / std::max(1.0, senders);
  }

  bool sends(NodeId source) const override { return !rows_[source].empty(); }

  NodeId draw(NodeId source, RandomStream& random) const override {
    const std::vector<Share>& row = rows_[source];
    return std::ranges::lower_bound(row, random.unit() * row.back().rateSoFar, {},
                                    &Share::rateSoFar)
        ->destination;
  }

  std::vector<Flow> flowsFrom(NodeId source) const override {
    std::vector<Flow> flows;
    double before = 0;
    for (const auto& [destination, rateSoFar] : rows_[source]) {
      flows.push_back({destination, (rateSoFar - std::exchange(before, rateSoFar)) /
                                        rows_[source].back().rateSoFar});
    }
    return flows;
  }

  double intensity(NodeId source) const override {
    return rows_[source].back().rateSoFar / meanRate_;
  }

 private:
  struct Share {
    NodeId destination;
    double rateSoFar;
  };

  IdVector<NodeId, std::vector<Share>> rows_;
  double meanRate_;
};

}  // namespace

std::unique_ptr<Traffic> matrixTraffic(const FaultSet& faults, const TrafficMatrix& matrix) {
  return std::make_unique<MatrixTraffic>(faults, matrix);
}

double peakIntensity(const TrafficMatrix& matrix) {
  std::map<NodeId, double> sent;
  double total = 0;
  double most = 0;
  for (const MatrixEntry& entry : matrix) {
    if (entry.rate > 0) {
      total += entry.rate;
      most = std::max(most, sent[entry.source] += entry.rate);
    }
  }
  return most * static_cast<double>(sent.size()) / total;
}

}  // namespace fabricsim
