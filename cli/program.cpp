// Handles signals, and turns an exception into a message and an exit status.

#include "program.hpp"

#include <fmt/core.h>

#include <atomic>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <exception>
#include <new>

#include "footfall/error.hpp"

namespace footfall::cli {
namespace {

constexpr std::int64_t kNever = -1;

// Programs such as `timeout` deliver one interrupt twice, to the process and to its group.
constexpr std::int64_t kEchoMilliseconds = 1000;

std::atomic<bool> deferring = false;
std::atomic<std::int64_t> first_interrupt = kNever;

// Unlike the clocks of <chrono>, clock_gettime is specified to be safe in a signal handler.
std::int64_t milliseconds_now() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return std::int64_t{now.tv_sec} * 1000 + now.tv_nsec / 1'000'000;
}

void handle_interrupt(int /*signal*/) {
  const std::int64_t now = milliseconds_now();
  std::int64_t first = kNever;
  const bool repeated =
      !first_interrupt.compare_exchange_strong(first, now) && now - first >= kEchoMilliseconds;
  if (!deferring || repeated) std::_Exit(static_cast<int>(ExitStatus::kInterrupted));
}

void take_for_interrupt(int signal) {
  struct sigaction action {};
  action.sa_handler = handle_interrupt;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
}

int fail(ExitStatus status, const char* message) {
  print_error(message);
  return static_cast<int>(status);
}

}  // namespace

void exit_on_interrupt() { take_for_interrupt(SIGINT); }

void take_termination_for_interrupt() { take_for_interrupt(SIGTERM); }

void defer_interrupt() { deferring = true; }

bool interrupted() { return first_interrupt != kNever; }

std::string counted(std::int64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

void print_warning(std::string_view warning) { fmt::print(stderr, "warning: {}\n", warning); }

// Unlike fmt, this does not throw when standard error cannot be written.
void print_error(std::string_view error) {
  std::fprintf(stderr, "error: %.*s\n", static_cast<int>(error.size()), error.data());
}

int run_program(const std::function<ExitStatus()>& work) {
  exit_on_interrupt();
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size then reads as a write error
  try {
    return static_cast<int>(work());
  } catch (const InputError& error) {
    return fail(ExitStatus::kBadInput, error.what());
  } catch (const std::bad_alloc&) {
    return fail(ExitStatus::kFailure, "out of memory. Use a smaller scene or a larger machine.");
  } catch (const std::exception& error) {
    return fail(ExitStatus::kFailure, error.what());
  }
}

}  // namespace footfall::cli
