// The checking runtime passes sound kernels and catches each fault planted in the others.

#include <numeric>
#include <thread>

#include "tests/cuda_check/bare_device.hpp"

namespace footfall::cuda_check {
namespace {

using testing::Each;
using testing::ElementsAre;
using SoundKernel = BareDevice;
using PlantedFault = BareDevice;

std::vector<int> ascending(std::size_t count) {
  std::vector<int> values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

TEST_F(SoundKernel, RunsEveryThreadOnce) {
  constexpr int kCount = 4096 * kPlantedBlock;
  int* const data = allocate(kCount);
  launch(4096, write_index_at, data, 0);
  EXPECT_EQ(download(data, kCount), ascending(kCount));
  EXPECT_THAT(outcome(), no_fault());
}

TEST_F(SoundKernel, ReadsWhatOtherBlocksWroteInAnEarlierLaunch) {
  int* const from = allocate(128);
  int* const data = zeros(64);
  launch(2, write_index_at, from, 0);
  launch(1, add_from, data, from, 64);
  EXPECT_THAT(download(data, 2), ElementsAre(64, 65));
  EXPECT_THAT(outcome(), no_fault());
}

TEST_F(SoundKernel, WritesNeighbouringBytes) {
  int* const data = allocate(16);
  launch(1, write_bytes, reinterpret_cast<std::uint8_t*>(data));
  EXPECT_EQ(download(data, 16)[0], 0x03020100);
  EXPECT_THAT(outcome(), no_fault());
}

TEST_F(SoundKernel, UsesConstantsAndLocalArrays) {
  int* const data = allocate(64);
  launch(1, index_local_array, data, 3);
  launch(1, read_constant_table, data);
  EXPECT_THAT(download(data, 4), ElementsAre(2, 3, 5, 7));
  EXPECT_THAT(outcome(), no_fault());
}

TEST_F(SoundKernel, SharesWordsThroughAtomics) {
  int* const data = zeros(4);
  launch(2, reduce_with_atomics, data);
  EXPECT_THAT(download(data, 4), ElementsAre(127 * 128 / 2, -127, 127, 127));
  EXPECT_THAT(outcome(), no_fault());
}

TEST_F(SoundKernel, RunsBackwardsOnRequest) {
  for (const bool backwards : {false, true}) {
    restart({.backwards = backwards});
    int* const tickets = allocate(128);
    launch(2, take_tickets, zeros(1), tickets);
    EXPECT_THAT(download(tickets, 1), ElementsAre(backwards ? 127 : 0));
  }
}

TEST_F(SoundKernel, ExchangesThroughSharedMemoryOnAnyHostThread) {
  const auto reverse = [&] {
    int* const data = upload(ascending(128));
    launch(2, reverse_blocks, data, true);
    const std::vector<int> reversed = download(data, 128);
    for (int i = 0; i < 128; ++i) EXPECT_EQ(reversed[i], i ^ 63);
  };
  reverse();
  std::thread(reverse).join();
  EXPECT_THAT(outcome(), no_fault());
}

TEST_F(SoundKernel, ExchangesThroughDeviceMemoryWithinABlock) {
  int* const data = upload(ascending(128));
  launch(2, pass_on_after_barrier, data, 1);
  EXPECT_THAT(download(data, 4), ElementsAre(1, 0, 3, 2));
  EXPECT_THAT(outcome(), no_fault());
}

TEST_F(SoundKernel, VotesAtBarriers) {
  int* const data = upload(ascending(128));
  launch(2, count_halvings, data);
  EXPECT_THAT(download(data, 64), Each(6));
  EXPECT_THAT(download(data + 64, 64), Each(7));
  EXPECT_THAT(outcome(), no_fault());
}

TEST_F(PlantedFault, WritePastTheEndIsReportedWithItsPlace) {
  launch(2, write_index_at, allocate(127), 0);
  EXPECT_THAT(outcome(), one_fault("out of bounds: 4 bytes at offset 508 of allocation 1"));
  EXPECT_THAT(faults(), one_fault("thread (63, 0, 0) in block (1, 0, 0)"));
  EXPECT_THAT(faults(), one_fault("write_index_at"));
}

TEST_F(PlantedFault, WriteBeforeTheStart) {
  launch(1, write_index_at, allocate(64), -1);
  EXPECT_THAT(outcome(), one_fault("out of bounds: 4 bytes at offset -4"));
}

TEST_F(PlantedFault, ReadPastTheEnd) {
  launch(1, add_from, zeros(64), zeros(64), 1);
  EXPECT_THAT(outcome(), one_fault("out of bounds"));
}

TEST_F(PlantedFault, WritePastASharedArray) {
  launch(1, write_shared_at, allocate(64), 1);
  EXPECT_THAT(outcome(), one_fault("out of bounds: 4 bytes at offset 256"));
  EXPECT_THAT(faults(), one_fault("::staged"));
}

TEST_F(PlantedFault, WritePastALocalArray) {
  launch(1, index_local_array, allocate(64), 4);
  EXPECT_THAT(outcome(), one_fault("out of bounds"));
}

TEST_F(PlantedFault, MisalignedWrite) {
  auto* const bytes = reinterpret_cast<std::byte*>(allocate(65));
  launch(1, write_index_at, reinterpret_cast<int*>(bytes + 2), 0);
  EXPECT_THAT(outcome(), one_fault("misaligned"));
}

TEST_F(PlantedFault, TwoThreadsWriteOneWord) {
  launch(1, write_first, allocate(1));
  EXPECT_THAT(outcome(), one_fault("race within a block: write against another thread's write"));
}

TEST_F(PlantedFault, UpdateInPlaceReadsANeighbour) {
  for (const bool backwards : {false, true}) {
    restart({.backwards = backwards});
    int* const data = zeros(65);
    launch(1, add_from, data, data, 1);
    EXPECT_THAT(outcome(), one_fault(backwards ? "read against another thread's write"
                                               : "write against another thread's read"));
  }
}

TEST_F(PlantedFault, BarrierDoesNotOrderBlocks) {
  launch(2, pass_on_after_barrier, zeros(128), kPlantedBlock);
  EXPECT_THAT(outcome(), one_fault("race between blocks"));
}

TEST_F(PlantedFault, PlainReadOfAnAtomicCounter) {
  launch(1, count_while_reading, zeros(1), allocate(64));
  EXPECT_THAT(outcome(), one_fault("atomic against another thread's read"));
}

TEST_F(PlantedFault, MissingBarrierAfterWriting) {
  launch(1, reverse_blocks, zeros(64), false);
  EXPECT_THAT(outcome(), one_fault("race within a block"));
}

TEST_F(PlantedFault, MissingBarrierAfterReading) {
  launch(1, reuse_shared_too_soon, allocate(64));
  EXPECT_THAT(outcome(), one_fault("write against another thread's read"));
}

TEST_F(PlantedFault, ThreadLeavesBeforeABarrier) {
  launch(1, leave_before_barrier);
  EXPECT_THAT(outcome(), one_fault("divergent barrier: only 63 of 64 threads"));
}

TEST_F(PlantedFault, ThreadsWaitAtDifferentBarriers) {
  launch(1, wait_at_different_barriers);
  EXPECT_THAT(outcome(), one_fault("divergent barrier: threads wait at both"));
}

TEST_F(PlantedFault, HostPointerInAKernel) {
  std::vector<int> on_heap(64);
  int on_stack[64] = {};
  for (const int* on_host : {on_heap.data(), &on_stack[0], static_cast<int*>(nullptr)}) {
    restart({});
    launch(1, add_from, zeros(64), on_host, 0);
    EXPECT_THAT(outcome(), one_fault("host pointer in a kernel"));
  }
}

TEST_F(PlantedFault, HostVariableInAKernel) {
  launch(1, write_global_variable);
  EXPECT_THAT(outcome(), one_fault("host pointer in a kernel"));
}

TEST_F(PlantedFault, UninitialisedDeviceMemory) {
  int* const from = allocate(65);
  launch(1, write_index_at, from, 0);
  launch(1, add_from, zeros(64), from, 1);
  EXPECT_THAT(outcome(), one_fault("uninitialised read at offset 256"));
}

TEST_F(PlantedFault, UninitialisedAtomicCounter) {
  launch(1, take_tickets, allocate(1), allocate(64));
  EXPECT_THAT(outcome(), one_fault("uninitialised read"));
}

TEST_F(PlantedFault, SharedMemoryLeftByAnotherBlock) {
  launch(1, read_shared_of_first_block, zeros(64));
  EXPECT_THAT(outcome(), no_fault());
  launch(2, read_shared_of_first_block, zeros(128));
  EXPECT_THAT(outcome(), one_fault("uninitialised read"));
}

TEST_F(PlantedFault, UseAfterFree) {
  int* const data = allocate(64);
  cudaFree(data);
  EXPECT_NE(allocate(64), data);
  launch(1, write_index_at, data, 0);
  EXPECT_THAT(outcome(), one_fault("use after free"));
}

TEST_F(PlantedFault, ArithmeticOnWhichGpuAndCpuDisagree) {
  launch(1, convert_to_integer, allocate(64), 3e9F);
  EXPECT_THAT(outcome(), one_fault("a float out of range"));
  restart({});
  launch(1, divide_and_shift, allocate(64), 0, 1);
  EXPECT_THAT(outcome(), one_fault("division by zero"));
  restart({});
  launch(1, divide_and_shift, allocate(64), 1, 32);
  EXPECT_THAT(outcome(), one_fault("a shift"));
}

}  // namespace
}  // namespace footfall::cuda_check
