// The stages that take a thread to each slot.

#include <cstdint>

#include "kernels/cuda/lanes.hpp"
#include "kernels/cuda/launches.hpp"
#include "kernels/stages/move.hpp"
#include "kernels/stages/orient.hpp"
#include "kernels/stages/survey.hpp"

namespace footfall::kernels::cuda {

#include "kernels/stages/steer.inl"

namespace {

constexpr int kBlockThreads = 128;

int blocks_for(std::int64_t threads) {
  return static_cast<int>((threads + kBlockThreads - 1) / kBlockThreads);
}

FOOTFALL_LANES int own_slot() { return static_cast<int>(blockIdx.x * kBlockThreads + threadIdx.x); }

// The first slot in [first, end) whose key is not below `key`, or `end`.
FOOTFALL_LANES int first_slot_from(const std::uint32_t* keys, int first, int end,
                                   std::uint32_t key) {
  while (first < end) {
    const int middle = first + (end - first) / 2;
    if (keys[middle] < key) {
      first = middle + 1;
    } else {
      end = middle;
    }
  }
  return first;
}

FOOTFALL_LANES Strips strips_round(const Steer& stage, std::uint32_t key) {
  const SortingGrid& grid = stage.grid;
  const std::int32_t* starts = stage.row_start + (key >> grid.column_bits) - 1;
  Strips strips{};
  FOOTFALL_UNROLL_ON_DEVICE
  for (int strip = 0; strip < 3; ++strip) {
    const std::uint32_t middle = key + (strip - 1) * (1U << grid.column_bits);
    const int row_end = starts[strip + 1];
    int slot =
        first_slot_from(stage.sorted_keys, starts[strip], row_end, middle - grid.column_reach);
    strips.first[strip] = slot;
    // A strip is short, so its end is nearer by stepping than by halving.
    while (slot < row_end && stage.sorted_keys[slot] <= middle + grid.column_reach) ++slot;
    strips.end[strip] = slot;
  }
  return strips;
}

}  // namespace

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

__global__ void orient_kernel(const __grid_constant__ Orient stage) {
  if (own_slot() < stage.count) orient(stage, own_slot());
}

__global__ void steer_kernel(const __grid_constant__ Steer stage) {
  const int slot = own_slot();
  if (slot >= stage.count) return;
  const std::uint32_t key = stage.sorted_keys[slot];
  if (key >= absent_key(stage.grid)) return;
  const Ground& ground = stage.ground;
  const Bin& bin = ground.bins[stage.intents.bin[slot]];
  Strips strips = strips_round(stage, key);
  strips.first_screen = ground.bin_items + bin.screens;
  strips.end_screen = ground.bin_items + bin.zones;
  steer<true>(stage, slot, 1, strips);
}

__global__ void move_kernel(const __grid_constant__ Move stage) {
  if (own_slot() < stage.count) move(stage, own_slot());
}

__global__ void survey_kernel(const __grid_constant__ Survey stage) {
  if (own_slot() < stage.count) survey(stage, own_slot());
}

__global__ void splat_kernel(const __grid_constant__ Splat stage) {
  if (own_slot() < stage.count) splat(stage, own_slot());
}

void launch_list_slots(Device& device, const SortPeople& stage) {
  device.launch("list slots", list_slots_kernel, blocks_for(stage.count), kBlockThreads, stage);
}

void launch_find_rows(Device& device, const SortPeople& stage) {
  device.launch("find rows", find_rows_kernel, blocks_for(stage.grid.absent_row + 3), kBlockThreads,
                stage);
}

void launch(Device& device, const Orient& stage) {
  device.launch("orient", orient_kernel, blocks_for(stage.count), kBlockThreads, stage);
}

void launch(Device& device, const Steer& stage) {
  device.launch("steer", steer_kernel, blocks_for(stage.count), kBlockThreads, stage);
}

void launch(Device& device, const Move& stage) {
  device.launch("move", move_kernel, blocks_for(stage.count), kBlockThreads, stage);
}

void launch(Device& device, const Survey& stage) {
  device.launch("survey", survey_kernel, blocks_for(stage.count), kBlockThreads, stage);
}

void launch(Device& device, const Splat& stage) {
  device.launch("splat", splat_kernel, blocks_for(stage.count), kBlockThreads, stage);
}

cudaError_t try_loading_kernels() {
  cudaFuncAttributes attributes{};
  return cudaFuncGetAttributes(&attributes, reinterpret_cast<const void*>(steer_kernel));
}

}  // namespace footfall::kernels::cuda
