// Splits a crowd by its shares of exits, or by which exits its people know.
#include "engine/scene/exit_sets.hpp"

#include <algorithm>
#include <set>

namespace footfall::engine {

// Whoever knows an exit also knows all that are more familiar. Each exit is then known to its
// share, and n exits make n + 1 sets, each with a flow field, and not 2^n.
std::vector<ExitSet> exit_sets(const Crowd& crowd, const std::vector<int>& allowed) {
  std::vector<ExitSet> sets;
  for (std::size_t rank = 0; rank < crowd.exit_shares.size(); ++rank) {
    sets.push_back({crowd.exit_shares[rank], {allowed[rank]}});
  }
  if (!sets.empty()) return sets;

  const auto familiarity = [&](int exit) {
    return exit < std::ssize(crowd.familiarity) ? crowd.familiarity[exit] : 1;
  };
  std::set<double> degrees{1};
  for (const int exit : crowd.exits) degrees.insert(familiarity(exit));
  degrees.erase(0);
  double below = 0;
  for (const double degree : degrees) {
    ExitSet& set = sets.emplace_back(ExitSet{degree - std::exchange(below, degree), allowed});
    std::erase_if(set.exits, [&](int exit) { return familiarity(exit) < degree; });
    // Those who know none follow the signs.
    if (set.exits.empty()) set.exits = allowed;
  }
  return sets;
}

std::vector<double> exit_set_shares(const Crowd& crowd) {
  std::vector<double> shares;
  for (const ExitSet& set : exit_sets(crowd, crowd.exits)) shares.push_back(set.share);
  return shares;
}

}  // namespace footfall::engine
