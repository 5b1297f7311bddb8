// Proposes the exits and the crowd that a plan lacks for a run.
#pragma once

#include "importer/parts.hpp"

namespace footfall::importer {

// Placed so that they work as they are. `parts` learns of the ways out that they would give.
// Outer doors that let all the rooms' people out are added to the plan instead.
std::vector<Zone> suggest_exits(Plan& plan, Parts& parts, Notes& notes);

// Nothing if the plan has people.
std::optional<Zone> suggest_crowd(Plan& plan, const Parts& parts);

// A stretch of outer wall for an exit, with clear ground before it and the part to its left.
std::optional<Segment> find_outer_wall(const Plan& plan, const Part& part);

}  // namespace footfall::importer
