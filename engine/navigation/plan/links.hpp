#pragma once

#include <span>

#include "engine/navigation/plan/barriers.hpp"
#include "engine/navigation/plan/plan.hpp"

namespace footfall::engine {

// Fills in the plan's links through passages and by lift, once it has its nodes, targets and bins.
void add_links(Plan& plan, const Scene& scene, const Bodies& bodies,
               std::span<const Obstruction> obstructions);

}  // namespace footfall::engine
