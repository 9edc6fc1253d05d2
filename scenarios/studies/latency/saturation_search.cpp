#include "fabricsim/scenarios/studies/latency/saturation_search.hpp"

#include <algorithm>

#include "fabricsim/scenarios/studies/latency/latency_charts.hpp"

namespace fabricsim {
namespace {

/// To within 1% of the bound; a run's verdict is no sharper.
constexpr int rounds = 7;

}  // namespace

Row Saturation::row() const {
  Row fields = summary->row();
  const bool found = stable > 0 && summary->totals().senders > 0;
  fields.insert(
      std::ranges::find(fields, load_columns::load.name, &Field::column),
      {{load_columns::saturationLoad, found ? Cell(stable) : Cell()},
       {"saturation_high", unstable},
       {"limited_by", beyond ? Cell(statusName(beyond->totals().status)) : Cell("bound")}});
  return fields;
}

std::vector<Saturation> searchSaturation(std::span<const LoadCase> cases, const LoadTrials& trials,
                                         const LoadSettings& settings) {
  std::vector<Saturation> brackets(
      cases.size(), {.unstable = settings.injection.greatestLoad(settings.fabric.packetFlits)});
  for (std::size_t index = 0; index < cases.size(); ++index) {
    for (const RouteBounds& bounds : cases[index].bounds) {
      brackets[index].unstable = std::min(brackets[index].unstable, bounds.throughput.value_or(1));
    }
  }
  for (int round = 0; round < rounds; ++round) {
    std::vector<LoadPoint> points;
    for (std::size_t index = 0; index < cases.size(); ++index) {
      points.push_back({&cases[index], (brackets[index].stable + brackets[index].unstable) / 2});
    }
    std::vector<LoadSummary> summaries = summarise(points, trials, settings);
    for (std::size_t index = 0; index < cases.size(); ++index) {
      Saturation& bracket = brackets[index];
      const LoadStatus status = summaries[index].totals().status;
      if (status == LoadStatus::Stable) {
        bracket.stable = points[index].load;
      } else {
        bracket.unstable = points[index].load;
        bracket.beyond = summaries[index];
      }
      if (status == LoadStatus::Stable || bracket.stable == 0) {
        bracket.summary = std::move(summaries[index]);
      }
    }
  }
  return brackets;
}

}  // namespace fabricsim
