#pragma once

#include <chrono>
#include <cstddef>
#include <string>

namespace fabricsim {

/// One line on standard error, redrawn as trials end and wiped when the work is over. It shows
/// only on a terminal, and only while info messages do.
class ProgressBar {
 public:
  ProgressBar(std::string title, std::size_t total);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void advance();

 private:
  using Clock = std::chrono::steady_clock;

  void draw();

  std::string title_;
  std::size_t total_;
  std::size_t done_ = 0;
  bool visible_;
  Clock::time_point startedAt_ = Clock::now();
  Clock::time_point drawnAt_;
};

}  // namespace fabricsim
