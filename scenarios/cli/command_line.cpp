#include "fabricsim/scenarios/cli/command_line.hpp"

#include <deque>
#include <iostream>
#include <set>

#include <spdlog/spdlog.h>

#include "fabricsim/scenarios/cli/arguments.hpp"
#include "fabricsim/scenarios/cli/job.hpp"
#include "fabricsim/scenarios/inputs/scenario_file.hpp"
#include "fabricsim/scenarios/report/files.hpp"

namespace fabricsim {
namespace {

constexpr int exitFailure = 1;
constexpr int exitBadInput = 2;

std::deque<Job> jobsOf(const Arguments& arguments, const Catalog& catalog) {
  std::deque<Job> jobs;
  if (arguments.command != runCommand) {
    jobs.emplace_back(catalog.studies.find(arguments.command));
  } else if (arguments.scenarios.empty()) {
    throw InputError("no scenario is given; name a TOML file, such as scenarios/fig2.toml");
  }
  for (const std::string& path : arguments.scenarios) {
    const ScenarioFile file(path);
    const StudyEntry* entry =
        withErrorPlace(file.studyPlace(), [&] { return &catalog.studies.find(file.study()); });
    file.applyTo(jobs.emplace_back(*entry, path).options());
  }
  return jobs;
}

/// A flag goes to every job that has such an option.
void applyFlags(const Arguments& arguments, const std::deque<Job>& jobs) {
  for (const auto& flag : arguments.given) {
    bool taken = false;
    for (const Job& job : jobs) {
      if (const Option* option = job.options().find(flag.first)) {
        withErrorPlace("--" + flag.first, [&] { option->assign(flag.second); });
        taken = true;
      }
    }
    if (!taken) {
      throw InputError("--{} is not an option of any study that these scenarios run", flag.first);
    }
  }
}

/// Checks every job before the first one runs, and makes folders only once all else is right.
void prepare(std::deque<Job>& jobs, const Catalog& catalog) {
  std::set<std::filesystem::path> stems;
  for (Job& job : jobs) {
    if (job.scenario().empty()) {
      job.prepare(catalog);
    } else {
      withErrorPlace(job.scenario().string(), [&] { job.prepare(catalog); });
    }
    if (job.settings().format != jobs.front().settings().format) {
      throw InputError("the scenarios ask for different formats; choose one with --format");
    }
    if (job.place() && !stems.insert(job.place()->file("").lexically_normal()).second) {
      throw InputError("two scenarios would both write '{}'; give one of them another 'name'",
                       job.place()->file(".*").string());
    }
  }
  for (const Job& job : jobs) {
    if (job.place()) {
      makeFolder(job.place()->folder);
      std::signal(SIGPIPE, SIG_IGN);  // The files are still wanted after `| head`.
    }
  }
}

int execute(const Arguments& arguments, const Catalog& catalog) {
  std::deque<Job> jobs = jobsOf(arguments, catalog);
  applyFlags(arguments, jobs);
  prepare(jobs, catalog);

  // A document is in its own format, with nothing around it.
  const bool isDocument =
      jobs.size() == 1 && jobs.front().entry().output == StudyEntry::Output::Document;
  const std::unique_ptr<Printer> printer =
      makePrinter(isDocument ? Format::Table : jobs.front().settings().format, std::cout);
  bool allRendered = true;
  for (Job& job : jobs) {
    job.settings().applyLogLevel();
    allRendered = job.run(*printer) && allRendered;
  }
  printer->endAll();
  if (!std::cout.flush()) {
    throw std::runtime_error("cannot write the results to standard output");
  }
  const bool askedOnlyForFigures =
      arguments.command != runCommand && jobs.front().entry().output != StudyEntry::Output::Rows;
  return askedOnlyForFigures && !allRendered ? exitFailure : 0;
}

}  // namespace

int runCommandLine(int argc, const char* const* argv, const Catalog& catalog) {
  startLogging();
  try {
    const std::optional<Arguments> arguments = parseArguments(argc, argv, catalog);
    return arguments ? execute(*arguments, catalog) : 0;
  } catch (const InputError& error) {
    spdlog::error("{}", error.what());
    return exitBadInput;
  } catch (const Interrupted& interrupted) {
    // Ending by the signal itself tells a calling shell to stop too.
    std::raise(interrupted.signal);
  } catch (const std::bad_alloc&) {
    spdlog::error("out of memory; try a smaller network");
  } catch (const std::exception& error) {
    spdlog::error("{}", error.what());
  }
  return exitFailure;
}

}  // namespace fabricsim
