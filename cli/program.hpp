#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "exit_status.hpp"

namespace footfall::cli {

std::string counted(std::int64_t count, std::string_view one, std::string_view many);

void print_warning(std::string_view warning);
void print_error(std::string_view error);

// The body of a `main`: sets up signals, and turns an exception into a message and a status.
int run_program(const std::function<ExitStatus()>& work);

}  // namespace footfall::cli
