// Counts and times as the viewer writes them.
#pragma once

#include <cstdint>
#include <string>

namespace footfall::render {

// As in 44,300.
std::string grouped(std::int64_t count);

// As in 2:05.3, or 1:02:05.3 from an hour on.
std::string clock_time(double seconds, bool with_tenths = true);

}  // namespace footfall::render
