#pragma once

#include "importer/drawing.hpp"
#include "importer/notes.hpp"
#include "importer/plan.hpp"

namespace footfall::importer {

bool is_lift(const Shape& shape);

// Adds it, or says why the user must. `levels` are the storeys'.
void add_lift(const Shape& shape, const std::vector<double>& levels, Plan& plan, Notes& notes);

}  // namespace footfall::importer
