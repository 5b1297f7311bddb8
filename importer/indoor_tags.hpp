#pragma once

#include <string>
#include <vector>

#include "importer/drawing.hpp"

// What OpenStreetMap's tags say of one feature.
namespace footfall::importer {

// With any value but "no".
bool is_tagged(const Shape& shape, std::string_view key);

// The name by which `--layer` knows a feature; empty for one that has no bearing on walking.
std::string indoor_kind(const Shape& shape);

// Whether it lets people in, but not out.
bool is_entry_only(const Shape& door);

// From its `level` and `repeat_on`, ascending.
std::vector<double> levels_of(const Shape& shape);

// The width in its tags, or else `usual`.
double width_of(const Shape& shape, double usual);

}  // namespace footfall::importer
