#include "tests/render/desktop.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <stdexcept>

namespace footfall::test {

Desktop::Desktop(int width, int height) {
  std::array<int, 2> pipe_ends{};
  if (pipe(pipe_ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
  const std::string descriptor = std::to_string(pipe_ends[1]);
  const std::string screen = fmt::format("{}x{}x24", width, height);
  server_ = fork();
  if (server_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    // A key that a busy machine releases late must not repeat.
    execlp("Xvfb", "Xvfb", "-displayfd", descriptor.c_str(), "-screen", "0", screen.c_str(),
           "-nolisten", "tcp", "-noreset", "-ardelay", "60000", nullptr);
    _exit(127);
  }
  close(pipe_ends[1]);

  // The server finds a free number, and writes it when it is ready.
  for (char digit = 0; read(pipe_ends[0], &digit, 1) == 1 && digit != '\n';) display_ += digit;
  close(pipe_ends[0]);
  if (display_.empty()) throw std::runtime_error("cannot start Xvfb; is the package xvfb there?");
  display_.insert(0, ":");
  setenv("DISPLAY", display_.c_str(), 1);
  unsetenv("WAYLAND_DISPLAY");
}

Desktop::~Desktop() {
  unsetenv("DISPLAY");
  if (server_ <= 0) return;
  kill(server_, SIGTERM);
  waitpid(server_, nullptr, 0);
}

void Desktop::xdotool(const std::string& arguments) const {
  const std::string command = fmt::format("DISPLAY={} xdotool {}", display_, arguments);
  if (std::system(command.c_str()) != 0) throw std::runtime_error("this failed: " + command);
}

}  // namespace footfall::test
