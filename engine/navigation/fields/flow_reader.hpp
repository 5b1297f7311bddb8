#pragma once

#include <unordered_map>
#include <vector>

#include "engine/navigation/fields/refiner.hpp"

namespace footfall::engine {

// Refined tiles as the host sees them, until the refiner next changes.
class FlowReader {
 public:
  explicit FlowReader(const Refiner& refiner) : refiner_(refiner) {}

  // Null where the tile is not refined.
  const kernels::Flow* operator()(int field, int tile) {
    const int slot = refiner_.slot_of(field, tile);
    if (slot == kNone) return nullptr;
    const kernels::Flow* flows = flows_in_slot(refiner_.fields(), slot);
    if (refiner_.backend().reads_host_memory()) return flows;
    std::vector<kernels::Flow>& copy = copies_[slot];
    if (copy.empty()) copy = kernels::download(refiner_.backend(), flows, kTileNodes);
    return copy.data();
  }

 private:
  const Refiner& refiner_;
  std::unordered_map<int, std::vector<kernels::Flow>> copies_;
};

}  // namespace footfall::engine
