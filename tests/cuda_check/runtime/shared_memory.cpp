#include "tests/cuda_check/runtime/shared_memory.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

#include "tests/cuda_check/runtime/program.hpp"

namespace footfall::cuda_check {

SharedMemory::SharedMemory() {
  for (SharedVariable& variable : shared_variables()) {
    variables_.push_back({Region(std::move(variable.name), variable.memory, variable.size)});
  }
}

void SharedMemory::begin_block() {
  for (Variable& variable : variables_) {
    if (std::exchange(variable.touched, false)) variable.region.forget();
  }
}

Region* SharedMemory::region_near(const void* address) {
  constexpr std::size_t kNear = 1024;
  for (const std::size_t margin : {std::size_t{0}, kNear}) {
    for (Variable& variable : variables_) {
      const std::size_t offset = reinterpret_cast<std::uintptr_t>(address) -
                                 reinterpret_cast<std::uintptr_t>(variable.region.memory());
      if (offset + margin < variable.region.size() + 2 * margin) {
        variable.touched = true;
        return &variable.region;
      }
    }
  }
  return nullptr;
}

}  // namespace footfall::cuda_check
