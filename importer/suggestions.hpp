#pragma once

#include "importer/parts.hpp"

namespace footfall::importer {

// The exits and the crowd that a plan lacks for a run, placed so that they work as they are.
std::vector<Zone> suggest_zones(const Plan& plan, const std::vector<Part>& parts);

}  // namespace footfall::importer
