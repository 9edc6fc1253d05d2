#pragma once

#include "fabricsim/scenarios/studies/jobs/job_summary.hpp"
#include "fabricsim/scenarios/studies/simulation_study.hpp"

namespace fabricsim {

/// A study with a row for each point and job, and the logs of their messages.
class JobStudy : public SimulationStudy {
 public:
  bool writesFiles() const override { return options_.logsMessages; }
  FileNames fileNames(const OutputPlace& place) const override;

  /// Gives an entry their files and figures.
  static StudyEntry withOutputs(StudyEntry entry);

 protected:
  /// Once all points are known. There is a name for each of a point's jobs, but not for copies.
  void startRows(const std::vector<std::string>& names);
  void collect(std::size_t point, std::vector<JobOutcome> jobs);
  /// The columns that replay and mpi share.
  static Row rowOf(const JobSummary& summary);
  void writeLogs() const;

  JobOptions options_;
  std::vector<JobPoint> points_;
  /// The jobs of each point in turn.
  std::vector<JobSummary> summaries_;
  FigureWriter* figures_ = nullptr;
};

}  // namespace fabricsim
