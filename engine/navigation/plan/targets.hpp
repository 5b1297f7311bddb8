#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/navigation/plan/nodes.hpp"
#include "engine/navigation/plan/plan.hpp"

namespace footfall::engine {

// Fills in the plan's targets, once it has its nodes.
void add_targets(Plan& plan, const Scene& scene, const Bodies& bodies,
                 std::span<const Domain> domains, const Plan* earlier,
                 std::vector<std::string>& warnings);

}  // namespace footfall::engine
