#pragma once

// Ctrl-C.
namespace footfall::cli {

// From now on it ends the program at once, with ExitStatus::kInterrupted.
void exit_on_interrupt();

// From now on it only sets `interrupted`, unless it is pressed again a second or more later.
void defer_interrupt();

// From now on the same goes for SIGTERM, with which a queue ends a job that is out of time.
void take_termination_for_interrupt();

bool interrupted();

}  // namespace footfall::cli
