#include "fabricsim/scenarios/studies/jobs/job_charts.hpp"

#include "fabricsim/reports/figures/column_chart.hpp"
#include "fabricsim/reports/figures/curve_namer.hpp"
#include "fabricsim/reports/figures/curve_sorter.hpp"
#include "fabricsim/reports/figures/fault_axis.hpp"
#include "fabricsim/scenarios/studies/jobs/job_summary.hpp"
#include "fabricsim/scenarios/studies/latency/logs/timeline_chart.hpp"

namespace fabricsim {
namespace {

CurveNamer logNamer(const ResultsFile& results) {
  return {results.records(),
          {[&](const CsvRecord& row) { return results.cell(row, job_columns::job); },
           faultSetting(results), CurveNamer::column(results, columns::topology),
           CurveNamer::column(results, columns::router)}};
}

/// It is empty for any other job.
std::string collectiveOf(const ResultsFile& results, const CsvRecord& row) {
  return results.has("collective") ? results.text(row, "collective") : "";
}

/// A label of its own gives each collective's time a range of its own.
ChartAxis timeAxisOf(const std::string& collective) {
  return {collective.empty() ? "Time (cycles)" : "Time of " + collective + " (cycles)", 0};
}

Chart jobFaultsChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  if (!results.has(job_columns::slowdown.value) ||
      !CurveSorter(results).varies(columns::faultRate)) {
    return {};
  }
  const auto wordsIfCompared = [&](std::string_view column, const char* unit) {
    return variesWithinCollective(results, results.records(), column)
               ? wordsIfVaried(results, column, "", unit)
               : [](const CsvRecord& /*row*/) { return std::string(); };
  };
  const CurveNamer namer(
      results.records(),
      {wordsIfVaried(results, job_columns::job, "job "), wordsIfCompared("algorithm", ""),
       wordsIfCompared("bytes", " bytes"), wordsIfVaried(results, columns::router),
       CurveNamer::column(results, columns::topology)});
  Chart chart{faultAxis(results)};
  for (const bool showsTime : {true, false}) {
    for (const CsvRecord& row : results.records()) {
      if (const auto point = estimateAt(faultPercent(results, row), results, row,
                                        showsTime ? job_columns::cycles : job_columns::slowdown)) {
        const std::string name = collectiveOf(results, row);
        Panel& panel = panelTitled(chart, name.empty() ? namer.title(row) : name,
                                   showsTime ? timeAxisOf(name) : ChartAxis{"Slowdown", 1});
        if (!addPoint(curveLike(panel, {namer.label(row)}), *point) ||
            panel.curves.size() > mostJobCurves) {
          return {};
        }
      }
    }
  }
  return chart;
}

Chart timesOfMessages(const ResultsFile& results, const ChartSettings& /*settings*/) {
  const CurveNamer namer = logNamer(results);
  Chart chart{{"Message time (cycles)", 0}};
  for (const CsvRecord& row : results.records()) {
    Panel& panel = panelTitled(chart, namer.title(row),
                               {.label = "Share of messages that take\nat least this long",
                                .most = 1,
                                .isLogarithmic = true});
    addPoint(curveLike(panel, {namer.label(row)}),
             {results.read(row, job_columns::messageTime),
              results.read(row, job_columns::shareOfMessages)});
    if (panel.curves.size() > mostJobCurves) {
      return {};
    }
  }
  return chart;
}

Chart timelineOfJobs(const ResultsFile& results, const ChartSettings& /*settings*/) {
  const CurveNamer namer = logNamer(results);
  const bool hasLosses = std::ranges::any_of(results.records(), [&](const CsvRecord& row) {
    return results.read(row, job_columns::dropped) + results.read(row, job_columns::retransmitted) >
           0;
  });
  Chart chart{{"Time (cycles)", 0}};
  std::map<std::pair<std::string, std::string_view>, double> sums;
  for (const CsvRecord& row : results.records()) {
    const double start = results.read(row, series_columns::windowStart);
    const double cycles = results.read(row, series_columns::windowCycles);
    const auto add = [&](const char* axis, double x, double y) {
      addPoint(curveLike(panelTitled(chart, namer.title(row), {axis, 0}), {namer.label(row)}),
               {x, y});
    };
    const auto addSum = [&](const char* axis, NumberColumn column) {
      add(axis, start + cycles, sums[{namer.label(row), column.name}] += results.read(row, column));
    };
    add("Data that arrives\n(flits/node/cycle)", start + cycles / 2,
        results.read(row, job_columns::throughput));
    addSum("Messages so far", job_columns::messagesArrived);
    if (hasLosses) {
      addSum("Packets lost so far", job_columns::dropped);
      addSum("Packets resent so far", job_columns::retransmitted);
    }
  }
  return chart;
}

}  // namespace

CurveNamer::Setting wordsIfVaried(const ResultsFile& results, std::string_view column,
                                  std::string before, std::string after) {
  const bool varies = results.has(column) && CurveSorter(results).varies(column);
  return [&results, column, varies, before = std::move(before),
          after = std::move(after)](const CsvRecord& row) {
    return varies ? before + results.text(row, column) + after : "";
  };
}

bool variesWithinCollective(const ResultsFile& results, const std::vector<CsvRecord>& rows,
                            std::string_view column) {
  std::map<std::string, std::string> firstValues;
  return results.has(column) && std::ranges::any_of(rows, [&](const CsvRecord& row) {
           const std::string& value = results.text(row, column);
           return firstValues.try_emplace(collectiveOf(results, row), value).first->second != value;
         });
}

std::vector<ChartKind> disturbanceCharts(const std::string& study, std::string_view mark) {
  const ChartKind faults{.name = "faults",
                         .study = study,
                         .mark = std::string(mark),
                         .make = jobFaultsChart,
                         .needs = "several fault rates, and at most 12 curves",
                         .occasional = true};
  ChartKind slowdown = settingsChart(faults, {job_columns::slowdown.value});
  slowdown.name = "slowdown";
  slowdown.needs = "a job that is slowed down, and " + slowdown.needs;
  slowdown.make = [make = slowdown.make](const ResultsFile& results,
                                         const ChartSettings& settings) {
    const bool isSlowed = std::ranges::any_of(results.records(), [&](const CsvRecord& row) {
      return results.read(row, job_columns::slowdown.value).value_or(1) != 1;
    });
    return isSlowed ? make(results, settings) : Chart();
  };
  return {faults, slowdown};
}

std::vector<ChartKind> jobCharts() {
  std::vector<ChartKind> kinds = withSettingCharts(
      disturbanceCharts("replay", job_columns::longestMessage), {job_columns::cycles.value}, false);
  kinds.push_back(messageTimesChart());
  return kinds;
}

ChartKind messageTimesChart() {
  return {.name = "distribution",
          .study = "replay",
          .mark = std::string(job_columns::shareOfMessages),
          .make = timesOfMessages,
          .needs = "at most 12 rows of results"};
}

ChartKind jobTimelineChart() {
  return {.name = "timeline",
          .study = "a job's series",
          .mark = std::string(job_columns::messagesArrived),
          .make = timelineOfJobs,
          .needs = "a window"};
}

}  // namespace fabricsim
