#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/output/report/page.hpp"

// How a report puts numbers and names.
namespace footfall::report {

// Cut between two characters, and then ended with an ellipsis.
std::string shortened(std::string_view text, std::size_t most_bytes = 60);

std::string with_commas(std::int64_t count);
std::string people_phrase(std::int64_t count);
// A dash for what is not a number.
std::string fixed(double value, int decimals = 1);
std::string percent(double part, double whole);
std::string coordinates(engine::Point point);

// Says so where only some of `all` items are shown, and where the rest are.
void note_omissions(Page& page, std::size_t shown, std::size_t all, std::string_view items,
                    std::string_view file);

}  // namespace footfall::report
