#pragma once

#include <functional>
#include <optional>

#include "arguments.hpp"
#include "exit_status.hpp"

namespace footfall::cli {

// `run` gives no report on the ranks that only help.
ExitStatus carry_out(const BatchCommand& command,
                     const std::function<std::optional<BatchReport>(const BatchOptions&)>& run);

}  // namespace footfall::cli
