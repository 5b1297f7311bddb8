#include <csignal>
#include <cstdio>
#include <exception>
#include <new>
#include <variant>

#include "arguments.hpp"
#include "commands.hpp"
#include "exit_status.hpp"
#include "footfall/error.hpp"
#include "interrupt.hpp"

namespace footfall::cli {
namespace {

ExitStatus fail(ExitStatus status, const char* message) {
  std::fprintf(stderr, "error: %s\n", message);
  return status;
}

ExitStatus run_program(int count, const char* const* arguments) {
  exit_on_interrupt();
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size then reads as a write error
  try {
    return std::visit([](const auto& command) { return execute(command); },
                      parse_arguments(count, arguments));
  } catch (const InputError& error) {
    return fail(ExitStatus::kBadInput, error.what());
  } catch (const std::bad_alloc&) {
    return fail(ExitStatus::kFailure, "out of memory. Use a smaller scene or a larger machine.");
  } catch (const std::exception& error) {
    return fail(ExitStatus::kFailure, error.what());
  }
}

}  // namespace
}  // namespace footfall::cli

int main(int argc, char** argv) { return static_cast<int>(footfall::cli::run_program(argc, argv)); }
