// The stages that take a thread to each slot.

#include <cstdint>

#include "kernels/cuda/launches.hpp"
#include "kernels/cuda/slots.hpp"
#include "kernels/stages/desired_direction.hpp"
#include "kernels/stages/gather.hpp"
#include "kernels/stages/move.hpp"
#include "kernels/stages/pack_instances.hpp"
#include "kernels/stages/tile_demand.hpp"

namespace footfall::kernels::cuda {

// __grid_constant__ lets a body refer to its stage without a copy in each thread's local memory.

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

__global__ void gather_kernel(const __grid_constant__ Gather stage) {
  if (own_slot() < stage.count) gather(stage, own_slot());
}

__global__ void desired_direction_kernel(const __grid_constant__ FindDesiredDirection stage) {
  if (own_slot() < stage.count) find_desired_direction(stage, own_slot());
}

__global__ void operate_kernel(const __grid_constant__ Operate stage) {
  if (own_slot() < stage.count) operate(stage, own_slot());
}

__global__ void claim_kernel(const __grid_constant__ Claim stage) {
  if (own_slot() < stage.count) claim(stage, own_slot());
}

__global__ void move_kernel(const __grid_constant__ Move stage) {
  if (own_slot() < stage.count) move(stage, own_slot());
}

__global__ void tile_demand_kernel(const __grid_constant__ MarkTileDemand stage) {
  if (own_slot() < stage.count) mark_tile_demand(stage, own_slot());
}

__global__ void choose_kernel(const __grid_constant__ Choose stage) {
  if (own_slot() < stage.count) choose(stage, own_slot());
}

__global__ void splat_kernel(const __grid_constant__ Splat stage) {
  if (own_slot() < stage.count) splat(stage, own_slot());
}

__global__ void pack_instances_kernel(const __grid_constant__ PackInstances stage) {
  if (own_slot() < stage.count) pack_instance(stage, own_slot());
}

void launch_list_slots(Device& device, const SortPeople& stage) {
  device.launch("list slots", list_slots_kernel, blocks_for(stage.count), kBlockThreads, stage);
}

void launch_find_rows(Device& device, const SortPeople& stage) {
  device.launch("find rows", find_rows_kernel, blocks_for(stage.grid.absent_row + 3), kBlockThreads,
                stage);
}

void launch(Device& device, const Gather& stage) {
  device.launch(Gather::kName, gather_kernel, blocks_for(stage.count), kBlockThreads, stage);
}

void launch(Device& device, const FindDesiredDirection& stage) {
  device.launch(FindDesiredDirection::kName, desired_direction_kernel, blocks_for(stage.count),
                kBlockThreads, stage);
}

void launch(Device& device, const Operate& stage) {
  device.launch(Operate::kName, operate_kernel, blocks_for(stage.count), kBlockThreads, stage);
}

void launch(Device& device, const Claim& stage) {
  device.launch(Claim::kName, claim_kernel, blocks_for(stage.count), kBlockThreads, stage);
}

void launch(Device& device, const Move& stage) {
  device.launch(Move::kName, move_kernel, blocks_for(stage.count), kBlockThreads, stage);
}

void launch(Device& device, const MarkTileDemand& stage) {
  device.launch(MarkTileDemand::kName, tile_demand_kernel, blocks_for(stage.count), kBlockThreads,
                stage);
}

void launch(Device& device, const Choose& stage) {
  device.launch(Choose::kName, choose_kernel, blocks_for(stage.count), kBlockThreads, stage);
}

void launch(Device& device, const Splat& stage) {
  device.launch(Splat::kName, splat_kernel, blocks_for(stage.count), kBlockThreads, stage);
}

void launch(Device& device, const PackInstances& stage) {
  device.launch(PackInstances::kName, pack_instances_kernel, blocks_for(stage.count), kBlockThreads,
                stage);
}

}  // namespace footfall::kernels::cuda
