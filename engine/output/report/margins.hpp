// Available against required safe egress time, as a table and as maps.

#pragma once

#include <span>

#include "engine/base/csv.hpp"
#include "engine/output/report/air_survey.hpp"
#include "engine/output/report/floor_picture.hpp"
#include "engine/output/report/page.hpp"

namespace footfall::report {

// The places that turn untenable, the least margin first. `required` is by place.
void add_margins_table(Page& page, const AirSurvey& survey, std::span<const Place> places,
                       std::span<const Clearance> required, std::size_t most_rows);

// The available time and the margin, on the storeys that turn untenable anywhere.
void add_margin_maps(Page& page, const AirSurvey& survey, std::span<const FloorPicture> pictures,
                     std::size_t most_floors);

// What the table and the maps mean.
std::string_view margins_method();

inline constexpr std::string_view kMarginColumns = "available_time,limit,margin,least_margin";
// They are empty for a null `air`.
void write_margin(engine::CsvWriter& csv, const PlaceAir* air, Clearance required);

}  // namespace footfall::report
