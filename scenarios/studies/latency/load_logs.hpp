#pragma once

#include <vector>

#include "fabricsim/scenarios/figures/figure_writer.hpp"
#include "fabricsim/scenarios/report/csv_file.hpp"
#include "fabricsim/scenarios/studies/latency/load_summary.hpp"

namespace fabricsim {

/// The files of each channel's use and of each packet. Their `row` column counts the rows of the
/// study's results from 1, and so does the name of each heat map.
class LoadLogs {
 public:
  LoadLogs(const LoadSettings& settings, FigureWriter& figures);

  static std::vector<std::string> fileEndings() { return {"channels", "packets", "heat-"}; }

  void add(std::size_t point, const LoadSummary& summary, std::size_t faultSet,
           const LoadResult& result);
  void finish();

 private:
  struct HeatMap {
    std::size_t row;
    const LoadCase* of;
    Heat heat;
  };

  void addChannels(const Row& key, const Network& network, const LoadResult& result);
  void addPackets(const Row& key, const FaultSet& faults, const LoadResult& result);

  const LoadSettings& settings_;
  FigureWriter& figures_;
  CsvFile channels_;
  CsvFile packets_;
  std::vector<HeatMap> heatMaps_;
};

}  // namespace fabricsim
