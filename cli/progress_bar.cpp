// Draws and erases the progress bar.

#include "progress_bar.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>

namespace footfall::cli {
namespace {

constexpr int kBarWidth = 24;
constexpr std::chrono::milliseconds kRedrawInterval(100);
constexpr const char* kEraseLine = "\r\x1b[K";

bool terminal_can_redraw() {
  const char* kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

// A run ends when everyone is out or time is up, so the nearer of the two is its progress.
double share_done(const Progress& progress) {
  if (progress.people == 0 || progress.simulated_time >= progress.max_time) return 1;
  return std::max(static_cast<double>(progress.arrived) / static_cast<double>(progress.people),
                  progress.simulated_time / progress.max_time);
}

std::string describe(double share, std::string_view detail) {
  const std::string filled(static_cast<std::size_t>(share * kBarWidth), '#');
  return fmt::format("[{:<{}}] {:3}%  {}", filled, kBarWidth, static_cast<int>(share * 100),
                     detail);
}

}  // namespace

ProgressBar::ProgressBar(bool wanted) : visible_(wanted && terminal_can_redraw()) {}

ProgressBar::~ProgressBar() { erase(); }

void ProgressBar::erase() {
  if (std::exchange(drawn_, false)) std::fputs(kEraseLine, stderr);
}

void ProgressBar::update(const Progress& progress) {
  if (!visible_) return;
  update(share_done(progress), fmt::format("{} of {} out after {:.0f} s", progress.arrived,
                                           progress.people, progress.simulated_time));
}

void ProgressBar::update(double share, std::string_view detail) {
  if (!visible_) return;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + kRedrawInterval;
  // A line that wrapped could not be erased.
  const std::string line = kEraseLine + describe(share, detail).substr(0, terminal_columns() - 1);
  std::fputs(line.c_str(), stderr);
  drawn_ = true;
}

}  // namespace footfall::cli
