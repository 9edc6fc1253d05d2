#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <string>

namespace fabricsim {

/// One line on standard error for the innermost piece of work under way. A timer redraws it, so it
/// keeps moving during one long step. It shows only on a terminal, and only while info messages do.
class ProgressBar {
 public:
  /// With a `total` of 0 it shows only the time, and only after the first second.
  ProgressBar(std::string title, std::size_t total, const char* unit = "trials");
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void advance();

  /// Clears the line, before other text goes to the terminal.
  static void wipe();

 private:
  using Clock = std::chrono::steady_clock;

  static void drawInnermost(int signal);

  std::string title_;
  std::size_t total_;
  const char* unit_;
  std::atomic<std::size_t> done_ = 0;
  Clock::time_point startedAt_ = Clock::now();
  bool visible_;
  const ProgressBar* outer_ = nullptr;
};

}  // namespace fabricsim
