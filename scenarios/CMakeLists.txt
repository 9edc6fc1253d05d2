fabricsim_layer(
  catalog.cpp
  cli/arguments.cpp
  cli/call_settings.cpp
  cli/command_line.cpp
  cli/job.cpp
  cli/scenario_file.cpp
  figures/chart_choice.cpp
  figures/chart_frame.cpp
  figures/chart_kinds.cpp
  figures/drawing.cpp
  figures/figure_writer.cpp
  figures/gnuplot_script.cpp
  figures/latency_charts.cpp
  figures/layout.cpp
  figures/output_place.cpp
  figures/saving_chart.cpp
  figures/subprocess.cpp
  figures/sweep_charts.cpp
  report/csv.cpp
  report/files.cpp
  report/printers.cpp
  report/report.cpp
  report/results_file.cpp
  report/table.cpp
  report/trace_file.cpp
  statistics/intervals.cpp
  studies/common_options.cpp
  studies/deadlock.cpp
  studies/describe.cpp
  studies/draw.cpp
  studies/export.cpp
  studies/latency/latency.cpp
  studies/latency/load_logs.cpp
  studies/latency/load_settings.cpp
  studies/latency/load_summary.cpp
  studies/latency/load_trials.cpp
  studies/latency/saturation_search.cpp
  studies/list.cpp
  studies/network_options.cpp
  studies/plot.cpp
  studies/route.cpp
  studies/route_story.cpp
  studies/sweep/sweep.cpp
  studies/sweep/sweep_point.cpp
  studies/sweep/sweep_trial.cpp
  workers/progress_bar.cpp
  workers/worker_pool.cpp)
target_link_libraries(
  fabricsim_scenarios
  PUBLIC fabricsim::sim
  PRIVATE Boost::headers CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog
          tomlplusplus::tomlplusplus)
target_compile_definitions(fabricsim_scenarios PRIVATE FABRICSIM_VERSION="${PROJECT_VERSION}")

add_executable(fabricsim main.cpp)
target_link_libraries(fabricsim PRIVATE fabricsim::scenarios)
set_target_properties(fabricsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
