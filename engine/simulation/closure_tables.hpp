// Where people come upon what has been closed unannounced.
#pragma once

#include <vector>

#include "engine/navigation/navigation.hpp"

namespace footfall::engine {

struct ClosureTables {
  float reach = 0;  // from a body, within which it finds one out (m)
  std::vector<kernels::ClosurePlace> places;
  std::vector<kernels::Edge> edges;
};

// `longest_step` is in metres.
ClosureTables make_closure_tables(const Scene& scene, const Navigation& navigation,
                                  double longest_step);

}  // namespace footfall::engine
