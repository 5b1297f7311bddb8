// The stages that take a thread to each item, and the kernels round the sort.

#include <cstdint>

#include "kernels/bodies.hpp"
#include "kernels/cuda/launches.hpp"

namespace footfall::kernels::cuda {

__global__ void list_slots_kernel(const __grid_constant__ SortPeople stage) {
  const int slot = own_slot();
  if (slot >= stage.count) return;
  stage.sorted_keys[slot] = stage.keys[slot];
  stage.order[slot] = slot;
}

__global__ void find_rows_kernel(const __grid_constant__ SortPeople stage) {
  const auto row = static_cast<std::uint32_t>(own_slot());
  const std::uint32_t rows = stage.grid.absent_row + 2;
  if (row > rows) return;
  stage.row_start[row] = row == rows ? stage.count
                                     : first_slot_from(stage.sorted_keys, 0, stage.count,
                                                       row << stage.grid.column_bits);
}

void launch_list_slots(Device& device, const SortPeople& stage) {
  device.launch("list slots", list_slots_kernel, blocks_for(stage.count), kBlockThreads, stage);
}

void launch_find_rows(Device& device, const SortPeople& stage) {
  device.launch("find rows", find_rows_kernel, blocks_for(stage.grid.absent_row + 3), kBlockThreads,
                stage);
}

template <typename AnyStage>
void launch(Device& device, const AnyStage& stage) {
  if constexpr (!std::is_same_v<AnyStage, SortPeople>)
    launch_threads(device, stage, item_kernel<AnyStage>);
}

void launch_stage(Device& device, const Stage& stage) {
  std::visit([&](const auto& it) { launch(device, it); }, stage);
}

}  // namespace footfall::kernels::cuda
