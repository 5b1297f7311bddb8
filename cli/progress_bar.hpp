// A progress bar for the terminal.

#pragma once

#include <chrono>
#include <string_view>

#include "footfall/run.hpp"

namespace footfall::cli {

// One line on standard error, redrawn in place and erased at the end. Draws only on a terminal.
class ProgressBar {
 public:
  explicit ProgressBar(bool wanted);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void update(const Progress& progress);
  // With a share from 0 to 1.
  void update(double share, std::string_view detail);
  void erase();

 private:
  bool visible_;
  bool drawn_ = false;
  std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace footfall::cli
