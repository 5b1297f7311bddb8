// The exits that each part of a crowd chooses among.
#pragma once

#include <vector>

#include "engine/scene/scene.hpp"

namespace footfall::engine {

struct ExitSet {
  double share = 1;        // of the crowd, relative to the others'
  std::vector<int> exits;  // ascending
};

// By Person::exit_rank: one for each assigned exit or degree of familiarity, or else just one.
// `allowed` is the crowd's own exits, or those of its group.
std::vector<ExitSet> exit_sets(const Crowd& crowd, const std::vector<int>& allowed);

std::vector<double> exit_set_shares(const Crowd& crowd);

}  // namespace footfall::engine
