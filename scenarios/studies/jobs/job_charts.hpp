#pragma once

#include "fabricsim/reports/figures/chart_kind.hpp"
#include "fabricsim/reports/figures/curve_namer.hpp"

namespace fabricsim {

/// The columns of the distribution, and those that the series has beside its `series_columns`.
namespace job_columns {
inline constexpr NumberColumn messageTime{"message_time"};
inline constexpr NumberColumn shareOfMessages{"share_of_messages", 1};
inline constexpr NumberColumn throughput{"accepted"};
inline constexpr NumberColumn messagesArrived{"messages_arrived"};
inline constexpr NumberColumn dropped{"dropped"};
inline constexpr NumberColumn retransmitted{"retransmitted"};
}  // namespace job_columns

/// More could not be told apart.
inline constexpr std::size_t mostJobCurves = 12;

/// Names curves by a column, if the results have several values in it.
CurveNamer::Setting wordsIfVaried(const ResultsFile& results, std::string_view column,
                                  std::string before = "", std::string after = "");

/// Whether two rows of one collective differ in the column. Each collective has its own panels, so
/// a setting that follows from the collective must not name a curve.
bool variesWithinCollective(const ResultsFile& results, const std::vector<CsvRecord>& rows,
                            std::string_view column);

/// Time and slowdown against the fault rate, and slowdown against a setting that is varied, for the
/// study whose results have that column.
std::vector<ChartKind> disturbanceCharts(const std::string& study, std::string_view mark);
/// Those of replay and mpi.
std::vector<ChartKind> jobCharts();
ChartKind messageTimesChart();
ChartKind jobTimelineChart();

}  // namespace fabricsim
