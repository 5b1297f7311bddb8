#pragma once

#include "arguments.hpp"
#include "exit_status.hpp"

namespace footfall::cli {

ExitStatus execute(const RunCommand& command);
ExitStatus execute(const BatchCommand& command);
ExitStatus execute(const CheckCommand& command);
ExitStatus execute(const VerifyCommand& command);
ExitStatus execute(const PathCommand& command);
ExitStatus execute(const DoctorCommand& command);
ExitStatus execute(const ViewerCommand& command);
ExitStatus execute(const ImportCommand& command);
ExitStatus execute(const PrintCommand& command);

}  // namespace footfall::cli
