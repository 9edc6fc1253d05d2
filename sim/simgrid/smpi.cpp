#include "fabricsim/sim/simgrid/smpi.hpp"

#include <array>
#include <cmath>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <iostream>

#include <dlfcn.h>
#include <simgrid/s4u/Actor.hpp>
#include <simgrid/s4u/Engine.hpp>
#include <simgrid/s4u/Host.hpp>
#include <simgrid/version.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/files.hpp"
#include "fabricsim/sim/simgrid/smpi_model.hpp"

// <smpi/smpi.h> would bring in all of MPI's names.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int smpi_main(const char* program, int argc, char** argv);

namespace fabricsim {
namespace {

namespace s4u = simgrid::s4u;

/// The path of a file that is only in memory, and lasts as long as the process.
std::string fileInMemory(const std::string& text) {
  const int descriptor = memfd_create("smpi", 0);
  if (::write(descriptor, text.data(), text.size()) != std::ssize(text)) {
    throw std::system_error(errno, std::generic_category(), "cannot describe the ranks to SMPI");
  }
  return fmt::format("/proc/self/fd/{}", descriptor);
}

std::vector<std::string> smpiWords(const MpiProgram& program, int ranks) {
  std::string hosts;
  for (int rank = 0; rank < ranks; ++rank) {
    hosts += fmt::format("{}{}\n", SmpiModel::hostPrefix, rank);
  }
  const std::string platform = fmt::format(
      R"(<?xml version="1.0"?><!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">)"
      R"(<platform version="4.1"><cluster id="ranks" prefix="{}" suffix="" radical="0-{}")"
      R"( speed="1Gf" bw="1GBps" lat="1e12s" sharing_policy="FATPIPE" loopback_bw="1GBps")"
      R"( loopback_lat="1e12s"/></platform>)",
      SmpiModel::hostPrefix, ranks - 1);
  // Without a place in the source, a log line comes without a backtrace.
  std::vector<std::string> words{"fabricsim",
                                 fileInMemory(platform),
                                 "--log=no_loc",
                                 "--log=root.thres:critical",
                                 "--log=smpi_pmpi.thres:warning",
                                 "--log=root.fmt:MPI%eon%e%h:%e%m%n"};
  const auto set = [&](std::string_view name, const auto& value) {
    words.push_back(fmt::format("--cfg={}:{}", name, value));
  };
  set("network/model", "CM02");
  set("network/crosstraffic", 0);
  set(SIMGRID_VERSION_MAJOR >= 4 ? "precision/timing" : "surf/precision",
      1e-4 * program.cycleSeconds);
  set("debug/verbose-exit", "no");
  set("smpi/np", ranks);
  set("smpi/hostfile", fileInMemory(hosts));
  set("smpi/privatization", "dlopen");
  set("smpi/tmpdir", std::filesystem::temp_directory_path().string());
  set("smpi/coll-selector", "ompi");
  // Its usual broadcast first has all ranks tell each other their hosts, which takes N^2 messages.
  set("smpi/bcast", "binomial_tree");
  for (const std::string& algorithm : program.algorithms) {
    words.push_back("--cfg=smpi/" + algorithm);
  }
  set("smpi/async-small-thresh", program.eagerBytes);
  set("smpi/send-is-detached-thresh", program.eagerBytes);
  set("smpi/test", program.cycleSeconds);
  set("smpi/iprobe", program.cycleSeconds);
  set("smpi/simulate-computation", program.computation > 0 ? "yes" : "no");
  set("smpi/cpu-threshold", 0);
  set("smpi/host-speed", fmt::format("{}Gf", program.computation > 0 ? program.computation : 1));
  words.emplace_back("--");
  words.insert(words.end(), program.arguments.begin(), program.arguments.end());
  return words;
}

/// A shell sees only the last byte, and that must not pass for a success.
int shellStatus(int status) { return std::max<int>(1, static_cast<std::uint8_t>(status)); }

/// Brings every way in which a program can end to the carrier's onEnd. Handlers of signals and of
/// exit() have no other way to their state, so there is one for the process.
class SmpiRun {
 public:
  static inline SmpiRun* current = nullptr;

  SmpiRun(const MpiProgram& program, int ranks, MpiCarrier& carrier)
      : cycleSeconds_(program.cycleSeconds), ranksLeft_(ranks), carrier_(carrier) {
    current = this;
    s4u::Engine::on_platform_created_cb([this] { begin(); });
    s4u::Actor::on_termination_cb([this](const s4u::Actor& actor) {
      if (!isStuck_ && actor.get_property("rank") != nullptr) {
        noteEndOf(actor);
      }
    });
  }

  /// SMPI has given its own status.
  void conclude(int status) {
    if (status != 0 && ending_.exitStatus == 0) {
      ending_.exitStatus = shellStatus(status);
      ending_.problem = fmt::format("the program ended with status {}", status);
    }
    if (!std::exchange(hasConcluded_, true)) {
      carrier_.onEnd(ending_);
    }
  }

  /// For a rank that takes the program with it.
  [[noreturn]] void fail(int status, std::string_view deed) {
    // SMPI aborts if a rank addresses one that has ended, whose status is then the cause.
    if (const int earlier = statusLogged(); earlier != 0) {
      conclude(earlier);
    } else if (!isStuck_) {  // SimGrid may itself crash as it kills ranks that are stuck.
      ending_.exitStatus = shellStatus(status);
      ending_.problem = s4u::Actor::is_maestro() && status == 128 + SIGABRT && cycle() == 0
                            ? "SMPI could not start the program, for the reason that it has printed"
                            : fmt::format("at cycle {} {} {}", cycle(), whoRuns(), deed);
    }
    quit();
  }

 private:
  void begin() {
    s4u::Engine::get_instance()->add_model(
        std::make_shared<SmpiModel>(carrier_, cycleSeconds_, [this](std::string_view problem) {
          ending_.problem = problem.empty() ? "" : fmt::format("at cycle {} {}", cycle(), problem);
          quit();
        }));
    // SimGrid is about to report a deadlock in its own words if no model has an event.
    xbt_log_control_set("ker_engine.app:file:/dev/null ker_engine.add:no");
    xbt_log_control_set(
        fmt::format("smpi_kernel.thres:warning smpi_kernel.add:no smpi_kernel.app:file:{}",
                    statusLog_)
            .c_str());
    s4u::Engine::on_deadlock_cb([this] {
      isStuck_ = true;
      ending_.problem = fmt::format("at cycle {} no message is under way", cycle());
    });

    // A stack of its own lets the handler run after a rank's has overflowed.
    const stack_t stack{signalStack_.data(), 0, signalStack_.size()};
    sigaltstack(&stack, nullptr);
    struct sigaction action {};
    action.sa_handler = [](int signal) {
      current->fail(128 + signal,
                    fmt::format("crashed with signal {} ({})", signal, strsignal(signal)));
    };
    action.sa_flags = SA_ONSTACK | SA_RESETHAND;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) {
      sigaction(signal, &action, nullptr);
    }
    std::signal(SIGINT, SIG_DFL);
    on_exit(endRankAlone, nullptr);
  }

  /// Fortran's STOP calls exit(), which must not take the other ranks with it.
  static void endRankAlone(int status, void* /*unused*/) {
    if (current->hasConcluded_) {
      return;
    }
    if (status != 0 || s4u::Actor::is_maestro()) {
      current->fail(status, fmt::format("stopped with status {}", status));
    }
    on_exit(endRankAlone, nullptr);
    current->noteEndOf(*s4u::Actor::self());
    current->hasStoppedRanks_ = true;
    current->quitIfAllEnded();
    s4u::this_actor::suspend();
  }

  void noteEndOf(const s4u::Actor& rank) {
    carrier_.onRankEnded(std::stoi(rank.get_name()));
    ending_.cycles = --ranksLeft_ == 0 ? cycle() : 0;
    quitIfAllEnded();
  }

  /// SMPI would wait for the ranks that sleep in exit().
  void quitIfAllEnded() {
    if (ranksLeft_ == 0 && hasStoppedRanks_) {
      quit();
    }
  }

  [[noreturn]] void quit() {
    conclude(0);
    std::cout.flush();
    std::fflush(nullptr);
    if (void* flushFortran = dlsym(RTLD_DEFAULT, "_gfortran_flush_i4")) {
      alarm(1);  // A rank that crashed in mid-output holds the lock.
      reinterpret_cast<void (*)(int*)>(flushFortran)(nullptr);
    }
    _exit(0);
  }

  /// Until SMPI returns, a rank's exit status is only to be had from its log.
  int statusLogged() const {
    constexpr std::string_view label = "Return value : ";
    std::fflush(nullptr);
    const std::string log = firstBytes(statusLog_, 1 << 12);
    const std::size_t at = log.find(label);
    return at == std::string::npos ? 0 : std::atoi(&log[at + label.size()]);
  }

  Cycle cycle() const { return std::llround(s4u::Engine::get_clock() / cycleSeconds_); }
  static std::string whoRuns() {
    return s4u::Actor::is_maestro() ? "the program" : "rank " + s4u::this_actor::get_name();
  }

  double cycleSeconds_;
  int ranksLeft_;
  MpiCarrier& carrier_;
  std::string statusLog_ = fileInMemory("");
  MpiEnding ending_;
  bool isStuck_ = false;
  bool hasStoppedRanks_ = false;
  bool hasConcluded_ = false;
  std::vector<char> signalStack_ = std::vector<char>(1 << 20);
};

}  // namespace

void checkMpiProgram(const std::string& path) {
  constexpr std::string_view remedy = "build it with smpicc, smpicxx or smpif90";
  void* program = dlopen(std::filesystem::absolute(path).c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (program == nullptr) {
    throw InputError("cannot load the program ({}); {}", dlerror(), remedy);
  }
  if (dlsym(program, "main") == nullptr && dlsym(program, "user_main_") == nullptr) {
    throw InputError("'{}' has no main program; {}", path, remedy);
  }
  dlclose(program);
}

void runOnSmpi(const MpiProgram& program, int ranks, MpiCarrier& carrier) {
  std::vector<std::string> words = smpiWords(program, ranks);
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  SmpiRun run(program, ranks, carrier);
  try {
    run.conclude(smpi_main(program.path.c_str(), static_cast<int>(words.size()), arguments.data()));
  } catch (const std::exception& error) {
    run.fail(1, fmt::format("failed: {}", error.what()));
  }
  std::exit(0);  // The program's own destructors may have files to finish.
}

}  // namespace fabricsim

/// SMPI's own would forget the status, and the run would pass for a success.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int PMPI_Abort(void* /*communicator*/, int status) {
  fabricsim::SmpiRun::current->fail(status, fmt::format("called MPI_Abort with status {}", status));
}
