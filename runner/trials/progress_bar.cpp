#include "fabricsim/runner/trials/progress_bar.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include <spdlog/spdlog.h>
#include <unistd.h>

namespace fabricsim {
namespace {

constexpr std::string_view wipeLine = "\r\x1b[K";
constexpr std::size_t barWidth = 24;

}  // namespace

ProgressBar::ProgressBar(std::string title, std::size_t total)
    : title_(std::move(title)),
      total_(std::max<std::size_t>(total, 1)),
      visible_(isatty(STDERR_FILENO) == 1 && spdlog::should_log(spdlog::level::info)) {
  draw();
}

ProgressBar::~ProgressBar() {
  if (visible_) {
    std::fputs(wipeLine.data(), stderr);
  }
}

void ProgressBar::advance() {
  ++done_;
  if (Clock::now() - drawnAt_ > std::chrono::milliseconds(100)) {
    draw();
  }
}

void ProgressBar::draw() {
  drawnAt_ = Clock::now();
  if (visible_) {
    const std::string filled(barWidth * done_ / total_, '#');
    const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(drawnAt_ - startedAt_);
    fmt::print(stderr, "{}{:.20} [{:.<{}}] {}/{} trials, {} s", wipeLine, title_, filled, barWidth,
               done_, total_, seconds.count());
  }
}

}  // namespace fabricsim
