#pragma once

#include <vector>

#include "tests/cuda_check/runtime/region.hpp"

namespace footfall::cuda_check {

// The program's __shared__ variables on one host thread, which its blocks use in turn.
class SharedMemory {
 public:
  SharedMemory();

  // A block finds nothing of the one before it.
  void begin_block();

  // The variable at or just beside the address, or null.
  Region* region_near(const void* address);

 private:
  struct Variable {
    Region region;
    bool touched = false;
  };

  std::vector<Variable> variables_;  // by address
};

}  // namespace footfall::cuda_check
