#include "interrupt.hpp"

#include <atomic>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <ctime>

#include "exit_status.hpp"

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

}  // namespace

void exit_on_interrupt() { take_for_interrupt(SIGINT); }

void take_termination_for_interrupt() { take_for_interrupt(SIGTERM); }

void defer_interrupt() { deferring = true; }

bool interrupted() { return first_interrupt != kNever; }

}  // namespace footfall::cli
