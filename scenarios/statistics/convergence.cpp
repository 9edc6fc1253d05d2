#include "fabricsim/scenarios/statistics/convergence.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace fabricsim {
namespace {

constexpr std::size_t slicesInBatch = 8;
/// Where correlation decays exponentially, a batch then lasts about six times as long as it takes
/// to fall by 1/e, and neighbouring batches correlate by about 0.1.
constexpr double maxCorrelation = 0.625;
/// Slices that vary more, as a share of the mean, are skewed by rare long queues. A run that has
/// missed those gives too low a mean and too narrow an interval.
constexpr double maxVariation = 0.2;
/// Student's t of a slope through ten batches, which chance passes once in a thousand runs.
constexpr double maxTrend = 5.04;

double sumOfProducts(std::span<const double> left, std::span<const double> right) {
  return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
}

/// The deviations add up to 0.
bool hasTrend(const std::vector<double>& deviations) {
  std::vector<double> batches(deviations.size() / slicesInBatch);
  for (std::size_t slice = 0; slice < deviations.size(); ++slice) {
    batches[slice / slicesInBatch] += deviations[slice];
  }
  const auto count = static_cast<double>(batches.size());
  std::vector<double> times(batches.size());
  std::iota(times.begin(), times.end(), (1 - count) / 2);
  const double explained = std::pow(sumOfProducts(batches, times), 2) / sumOfProducts(times, times);
  return explained * (count - 2) >
         maxTrend * maxTrend * (sumOfProducts(batches, batches) - explained);
}

}  // namespace

bool hasConverged(std::span<const Group> slices) {
  const Group total = totalOf(slices);
  if (total.count < static_cast<double>(slices.size())) {
    return false;
  }
  // Each slice's deviation from the mean, weighted by its count, as a share of a slice's mean sum.
  std::vector<double> deviations;
  const auto size = static_cast<double>(slices.size());
  for (const Group& slice : slices) {
    deviations.push_back(size * (slice.sum / total.sum - slice.count / total.count));
  }
  const double squares = sumOfProducts(deviations, deviations);
  const double neighbours = sumOfProducts(std::span(deviations).subspan(1), deviations);
  constexpr double rounding = 1e-20;
  return squares < rounding || (neighbours < maxCorrelation * squares &&
                                std::sqrt(squares / size) < maxVariation && !hasTrend(deviations));
}

}  // namespace fabricsim
