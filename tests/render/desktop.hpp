#pragma once

#include <sys/types.h>

#include <string>

namespace footfall::test {

// An X server of the test's own. While it lasts, DISPLAY names it.
class Desktop {
 public:
  Desktop(int width, int height);
  ~Desktop();
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;

  // Moves the mouse or presses keys there, by xdotool. The shell reads the arguments.
  void xdotool(const std::string& arguments) const;

 private:
  pid_t server_ = -1;
  std::string display_;
};

}  // namespace footfall::test
