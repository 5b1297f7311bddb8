// The stages that take a thread to each item, and the kernels round the sort.

#include <algorithm>
#include <cstdint>

#include "kernels/bodies.hpp"
#include "kernels/cuda/launches.hpp"

namespace footfall::kernels::cuda {

struct ListSlots : BodyOf<SortPart> {
  template <bool kIsInEnsemble>
  static FOOTFALL_LANES void run(const SortPart& part) {
    const int slot = own_slot();
    if (slot >= part.stage.count) return;
    part.keys[slot] = part.stage.keys[slot] | part.run_bits;
    part.order[slot] = slot;
  }
};

struct FindRows : BodyOf<SortPart> {
  template <bool kIsInEnsemble>
  static FOOTFALL_LANES void run(const SortPart& part) {
    const SortPeople& stage = part.stage;
    if (const int slot = own_slot(); part.keys != stage.sorted_keys && slot < stage.count) {
      stage.sorted_keys[slot] = part.keys[slot] ^ part.run_bits;
      stage.order[slot] = part.order[slot];
    }
    const auto row = static_cast<std::uint32_t>(own_slot());
    const std::uint32_t rows = stage.grid.absent_row + 2;
    if (row > rows) return;
    stage.row_start[row] = row == rows
                               ? stage.count
                               : first_slot_from(part.keys, 0, stage.count,
                                                 row << stage.grid.column_bits | part.run_bits);
  }
};

struct TransferBytes : BodyOf<Transfer> {
  static constexpr std::size_t kBlockBytes = 4096;

  template <typename Unit>
  static FOOTFALL_LANES void move(const Transfer& transfer) {
    const std::size_t end = (blockIdx.x + std::size_t{1}) * kBlockBytes;
    for (std::size_t offset = end - kBlockBytes + threadIdx.x * sizeof(Unit);
         offset < end && offset < transfer.size; offset += kThreads * sizeof(Unit)) {
      *reinterpret_cast<Unit*>(transfer.to + offset) =
          transfer.from != nullptr ? *reinterpret_cast<const Unit*>(transfer.from + offset)
                                   : Unit{};
    }
  }

  template <bool kIsInEnsemble>
  static FOOTFALL_LANES void run(const Transfer& transfer) {
    const std::size_t all = reinterpret_cast<std::uintptr_t>(transfer.to) |
                            reinterpret_cast<std::uintptr_t>(transfer.from) | transfer.size;
    all % sizeof(std::uint32_t) == 0 ? move<std::uint32_t>(transfer) : move<std::byte>(transfer);
  }
};

void launch_list_slots(Launcher& launcher, const SortPart& part) {
  launch_blocks<ListSlots>(launcher, blocks_for(part.stage.count), part);
}

void launch_find_rows(Launcher& launcher, const SortPart& part) {
  const std::int64_t copied = part.keys != part.stage.sorted_keys ? part.stage.count : 0;
  const std::int64_t rows = part.stage.grid.absent_row + 3;
  launch_blocks<FindRows>(launcher, blocks_for(std::max(copied, rows)), part);
}

void launch(Launcher& launcher, const Transfer& transfer) {
  const auto blocks = static_cast<int>((transfer.size - 1) / TransferBytes::kBlockBytes + 1);
  launch_blocks<TransferBytes>(launcher, blocks, transfer);
}

template <typename AnyStage>
void launch(Launcher& launcher, const AnyStage& stage) {
  if constexpr (!std::is_same_v<AnyStage, SortPeople>) {
    launch_threads<EachItem<AnyStage>>(launcher, stage);
  }
}

void launch_stage(Launcher& launcher, const Stage& stage) {
  std::visit([&](const auto& it) { launch(launcher, it); }, stage);
}

}  // namespace footfall::kernels::cuda
