// Repairs polygons and lines that were drawn carelessly.
#pragma once

#include <string_view>

#include "importer/geometry.hpp"
#include "importer/notes.hpp"

namespace footfall::importer {

// What to do with a ring that crosses itself so that its meaning is unclear.
enum class InDoubt { kReject, kFill };

// The ground within a polygon as it was drawn. Spikes, repeated points and small loops are
// repaired. `place` names the polygon in messages. One that encloses nothing gives an empty area.
Area repair(const Polygon& drawn, std::string_view place, InDoubt in_doubt, Notes& notes);

inline constexpr int kAnyDepth = std::numeric_limits<int>::max();

// The rings of a hatch, in any order, as polygons: one within another is a hole, one within that an
// island, and so on. Those that lie within more than `deepest` others are left out.
std::vector<Polygon> nest_rings(std::vector<Ring> rings, int deepest);

// The lines, noded, with each loose end joined to whatever is too near for a body to pass between.
std::vector<Polyline> join_gaps(std::span<const Polyline> lines, Notes& notes);

}  // namespace footfall::importer
