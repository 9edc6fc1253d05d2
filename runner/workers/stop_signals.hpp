#pragma once

#include <csignal>
#include <exception>

#include <sys/signalfd.h>

#include "fabricsim/runner/workers/descriptor.hpp"

namespace fabricsim {

/// The user asked the program to stop. Whoever catches it should end by that signal.
struct Interrupted : std::exception {
  explicit Interrupted(int number) : signal(number) {}
  const char* what() const noexcept override { return "interrupted"; }

  int signal;
};

/// While it lives, Ctrl-C and its like are read from a descriptor instead of ending the process,
/// so that workers can be stopped and waited for first.
class StopSignals {
 public:
  StopSignals() {
    sigset_t watched;
    sigemptyset(&watched);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
      struct sigaction action {};
      sigaction(signal, nullptr, &action);
      if (action.sa_handler != SIG_IGN) {  // As under nohup.
        sigaddset(&watched, signal);
      }
    }
    descriptor_ =
        Descriptor(checkedCall(signalfd(-1, &watched, SFD_CLOEXEC), "cannot watch for signals"));
    sigprocmask(SIG_BLOCK, &watched, &before_);
  }
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;
  ~StopSignals() { sigprocmask(SIG_SETMASK, &before_, nullptr); }

  /// Readable once a signal has come.
  int descriptor() const { return descriptor_.get(); }

  [[noreturn]] void throwPending() const {
    signalfd_siginfo pending{};
    checkedCall(read(descriptor(), &pending, sizeof pending), "cannot read a signal");
    throw Interrupted(static_cast<int>(pending.ssi_signo));
  }

  /// Ctrl-C stays blocked in a worker: it is for the parent to act on, not for SimGrid's handler.
  void releaseInWorker() const {
    sigset_t blocked = before_;
    sigaddset(&blocked, SIGINT);
    sigprocmask(SIG_SETMASK, &blocked, nullptr);
  }

 private:
  Descriptor descriptor_;
  sigset_t before_{};
};

}  // namespace fabricsim
