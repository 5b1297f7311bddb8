// What all the programs share: exit statuses, messages and the handling of Ctrl-C.

#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace footfall::cli {

enum class ExitStatus {
  kDone = 0,
  kFailure = 1,
  kBadInput = 2,
  kPeopleRemain = 3,
  kCaseFailed = 3,
  kInterrupted = 130,
};

std::string counted(std::int64_t count, std::string_view one, std::string_view many);

void print_warning(std::string_view warning);
void print_error(std::string_view error);

// The body of a `main`: sets up signals, and turns an exception into a message and a status.
int run_program(const std::function<ExitStatus()>& work);

// From now on Ctrl-C ends the program at once, with ExitStatus::kInterrupted.
void exit_on_interrupt();

// From now on Ctrl-C only sets `interrupted`, unless it is pressed again a second or more later.
void defer_interrupt();

// From now on the same goes for SIGTERM, with which a cluster's scheduler ends a job that is out of
// time.
void take_termination_for_interrupt();

bool interrupted();

}  // namespace footfall::cli
