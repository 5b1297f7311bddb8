#pragma once

#include <string_view>

namespace footfall::engine {

// Host memory that one person takes, from placement to the results.
inline constexpr double kBytesPerPerson = 320;

// Throws InputError, starting with `what` and ending with `remedy`, unless that much is free.
void require_memory(double bytes, std::string_view what, std::string_view remedy);

}  // namespace footfall::engine
