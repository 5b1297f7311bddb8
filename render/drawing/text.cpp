// Formats counts and times.
#include "render/drawing/text.hpp"

#include <fmt/core.h>

#include <cmath>

namespace footfall::render {

std::string grouped(std::int64_t count) {
  if (count < 1000) return std::to_string(count);
  return fmt::format("{},{:03}", grouped(count / 1000), count % 1000);
}

std::string clock_time(double seconds, bool with_tenths) {
  const std::int64_t tenths = std::llround(seconds * 10);
  const std::int64_t whole = tenths / 10;
  const std::string text =
      whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                   : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
  return with_tenths ? fmt::format("{}.{}", text, tenths % 10) : text;
}

}  // namespace footfall::render
