#pragma once

#include "importer/layers.hpp"
#include "importer/plan.hpp"

namespace footfall::importer {

// The plan that a drawing in metres shows. Shapes with a `level` or `floor` tag make storeys.
Plan assemble(const Drawing& drawing, const Roles& roles, Notes& notes);

}  // namespace footfall::importer
