// Partitions a graph with METIS.
#include <metis.h>

#include <array>
#include <mutex>
#include <stdexcept>

#include "engine/planners/mesh/containers.hpp"

namespace footfall::engine::mesh {

std::vector<std::int32_t> partition(const Lists& neighbours, int parts) {
  auto nodes = static_cast<idx_t>(neighbours.firsts.size() - 1);
  // METIS prints a complaint if it runs out of nodes.
  idx_t wanted = std::min<idx_t>(parts, nodes / 2);
  if (wanted < 2) return std::vector<std::int32_t>(nodes);
  std::vector<idx_t> firsts(neighbours.firsts.begin(), neighbours.firsts.end());
  std::vector<idx_t> links(neighbours.items.begin(), neighbours.items.end());
  links.push_back(0);
  std::vector<idx_t> found(nodes);
  std::array<idx_t, METIS_NOPTIONS> options{};
  METIS_SetDefaultOptions(options.data());
  options[METIS_OPTION_UFACTOR] = 300;  // narrow cuts matter more than equal parts
  idx_t constraints = 1;
  idx_t cut = 0;
  // It draws from one generator for the whole process.
  static std::mutex turn;
  const std::scoped_lock lock(turn);
  if (METIS_PartGraphKway(&nodes, &constraints, firsts.data(), links.data(), nullptr, nullptr,
                          nullptr, &wanted, nullptr, nullptr, options.data(), &cut,
                          found.data()) != METIS_OK) {
    throw std::runtime_error("METIS could not partition the mesh. Free some memory.");
  }
  return {found.begin(), found.end()};
}

}  // namespace footfall::engine::mesh
