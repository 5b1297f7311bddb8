#include "tests/cli/program.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "tests/output/readers.hpp"

namespace footfall::test {
namespace {

int open_for_writing(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_NOCTTY | O_CLOEXEC, 0600);
  if (descriptor < 0) throw std::runtime_error("cannot open " + path.string());
  return descriptor;
}

int open_terminal() {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
  if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0) {
    throw std::runtime_error("cannot open a pseudo-terminal");
  }
  return terminal;
}

std::string read_until_closed(int descriptor) {
  std::string text;
  std::array<char, 4096> block{};
  for (ssize_t size = 0; (size = read(descriptor, block.data(), block.size())) > 0;) {
    text.append(block.data(), size);
  }
  return text;
}

}  // namespace

Program::Program(const std::filesystem::path& folder, Arguments arguments,
                 Surroundings surroundings) {
  arguments.insert(arguments.begin(), FOOTFALL_PROGRAM);
  arguments.insert(arguments.begin(), surroundings.launcher.begin(), surroundings.launcher.end());
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();

  if (surroundings.errors_to_terminal) {
    terminal_ = open_terminal();
    setenv("TERM", "xterm", 1);
  }
  const int output = open_for_writing(captured_.path() / "output");
  const int errors =
      open_for_writing(terminal_ >= 0 ? ptsname(terminal_) : captured_.path() / "errors");

  process_ = fork();
  if (process_ == 0) {
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    if (surroundings.largest_file) {
      const rlimit limit{*surroundings.largest_file, *surroundings.largest_file};
      setrlimit(RLIMIT_FSIZE, &limit);
    }
    if (chdir(folder.c_str()) == 0) execv(words[0], words.data());
    _exit(127);
  }
  close(output);
  close(errors);
  if (process_ < 0) throw std::runtime_error("cannot start " + arguments[0]);
}

Program::~Program() {
  if (process_ > 0) {
    send(SIGKILL);
    waitpid(process_, nullptr, 0);
  }
  if (terminal_ >= 0) close(terminal_);
}

bool Program::running() const {
  siginfo_t ended{};
  return waitid(P_PID, process_, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0;
}

void Program::send(int signal) const {
  if (process_ > 0) kill(process_, signal);
}

Ended Program::wait() {
  const std::string shown = terminal_ >= 0 ? read_until_closed(terminal_) : "";
  int status = 0;
  waitpid(std::exchange(process_, -1), &status, 0);
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
          .output = read_file(captured_.path() / "output"),
          .errors = terminal_ >= 0 ? shown : read_file(captured_.path() / "errors")};
}

ProgramTest::ProgramTest()
    : scene(folder.write("room.toml", read_file(source_path("tests/cli/consumer/room.toml")))) {}

Ended ProgramTest::footfall(const Arguments& arguments) const {
  return Program(folder.path(), arguments).wait();
}

Arguments ProgramTest::run_room(const Arguments& options) {
  Arguments arguments = {"run", "room.toml", "--out", "out"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  return arguments;
}

std::map<std::string, std::string> ProgramTest::files_in_out() const {
  std::map<std::string, std::string> files;
  for (const std::string& name : list_folder(out)) files[name] = read_file(out / name);
  return files;
}

}  // namespace footfall::test
