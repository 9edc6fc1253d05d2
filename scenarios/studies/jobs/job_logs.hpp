#pragma once

#include "fabricsim/reports/figures/figure_writer.hpp"
#include "fabricsim/reports/figures/output_place.hpp"
#include "fabricsim/scenarios/studies/jobs/job_summary.hpp"

namespace fabricsim {

/// Writes the distribution of message times, the series over time with its figure, and any log of
/// messages. There is one summary for each row of the results.
void writeJobLogs(std::span<const JobSummary> summaries, const JobOptions& options,
                  FigureWriter& figures);

FileNames jobLogNames(const JobOptions& options, const OutputPlace& place);

}  // namespace fabricsim
