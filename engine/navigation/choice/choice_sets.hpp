#pragma once

#include <map>
#include <vector>

#include "engine/navigation/choice/assignment.hpp"

namespace footfall::engine {

// A way that some people of one field may take, and the tiles from which they may.
struct Candidate {
  int pass = kNone;          // that it ends with
  int ending = kNone;        // into Demand::endings, for the last way of a trip
  std::map<int, int> tiles;  // with its best rank among the ways from any zone of each
  bool has_rival = false;    // another way is better from some zone
};

// From each zone, the `most` best ways with nobody about, and as many with the assigned queues.
// Unless `keeps_all`, those that are far worse than the best even then are left out.
std::vector<Candidate> list_candidates(const Demand& demand, const Assignment& assignment,
                                       int field, int most, bool keeps_all);

}  // namespace footfall::engine
