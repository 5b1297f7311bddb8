#include "program.hpp"

#include <fmt/core.h>

#include <csignal>
#include <cstdio>
#include <exception>
#include <new>

#include "footfall/error.hpp"
#include "interrupt.hpp"

namespace footfall::cli {
namespace {

int fail(ExitStatus status, const char* message) {
  print_error(message);
  return static_cast<int>(status);
}

}  // namespace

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
