#include "engine/output/report/phrases.hpp"

#include <fmt/core.h>

#include <cmath>

namespace footfall::report {

std::string shortened(std::string_view text, std::size_t most_bytes) {
  if (text.size() <= most_bytes) return std::string(text);
  while (most_bytes > 0 && (text[most_bytes] & 0xC0) == 0x80) --most_bytes;
  return std::string(text.substr(0, most_bytes)) + "…";
}

std::string with_commas(std::int64_t count) {
  if (count < 1000) return std::to_string(count);
  return fmt::format("{},{:03}", with_commas(count / 1000), count % 1000);
}

std::string people_phrase(std::int64_t count) {
  return with_commas(count) + (count == 1 ? " person" : " people");
}

std::string fixed(double value, int decimals) {
  return std::isfinite(value) ? fmt::format("{:.{}f}", value, decimals) : "–";
}

std::string percent(double part, double whole) {
  return whole > 0 ? fixed(100 * part / whole) + " %" : "–";
}

std::string coordinates(engine::Point point) {
  return fmt::format("({:.1f},\u00a0{:.1f})", point.x, point.y);
}

void note_omissions(Page& page, std::size_t shown, std::size_t all, std::string_view items,
                    std::string_view file) {
  if (shown >= all) return;
  page.small_print(fmt::format("Shown are {} of {} {}. All are in ", shown,
                               with_commas(static_cast<std::int64_t>(all)), items) +
                   code(shortened(file, 200)) + ".");
}

}  // namespace footfall::report
