// Mends or drops what a reader found but a scene could not use, so that the scene runs.
#pragma once

#include "importer/parts.hpp"

namespace footfall::importer {

// Rounds the plan's coordinates, widens or drops zones, and drops doors that nobody could pass.
void snap_and_fit(Plan& plan, Notes& notes);

// Takes the people out of the rooms that have no way out. Returns a line that sums them up, or
// nothing if there are no rooms.
std::optional<std::string> fit_rooms(Plan& plan, const Parts& parts, Notes& notes);

}  // namespace footfall::importer
