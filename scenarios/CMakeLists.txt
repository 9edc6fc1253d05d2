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
  statistics/intervals.cpp
  studies/common_options.cpp
  studies/describe.cpp
  studies/draw.cpp
  studies/list.cpp
  studies/plot.cpp
  studies/route.cpp
  studies/route_story.cpp
  studies/sweep.cpp
  studies/sweep_point.cpp
  studies/sweep_trial.cpp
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
