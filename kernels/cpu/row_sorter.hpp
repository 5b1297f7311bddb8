// The CPU's sort of people by position.
#pragma once

#include <cstdint>
#include <vector>

#include "kernels/stages.hpp"

namespace footfall::kernels::cpu {

// The SortPeople stage: deals the slots into rows, then sorts each row while it is in cache.
class RowSorter {
 public:
  void sort(const SortPeople& stage);

 private:
  void deal_into_rows(const SortPeople& stage);

  std::vector<std::int32_t> cursors_;  // [chunk][row]
  std::vector<std::uint64_t> dealt_;   // the key above the old slot
};

}  // namespace footfall::kernels::cpu
