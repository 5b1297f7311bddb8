#include <cuda_runtime.h>

#include <algorithm>

#include "tests/cuda_check/planted_kernels.hpp"

namespace footfall::cuda_check {
namespace {

__device__ int thread_in_block() { return static_cast<int>(threadIdx.x); }
__device__ int thread() { return static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x); }

}  // namespace

int planted_global_variable = 0;

__global__ void write_index_at(int* data, int offset) { data[thread() + offset] = thread(); }

__global__ void add_from(int* data, const int* from, int by) {
  data[thread()] += from[thread() + by];
}

__global__ void write_first(int* data) { data[0] = thread(); }

__global__ void write_bytes(std::uint8_t* data) {
  data[thread()] = static_cast<std::uint8_t>(thread());
}

__global__ void write_global_variable() { planted_global_variable = thread(); }

__global__ void read_constant_table(int* data) {
  static constexpr int kTable[] = {2, 3, 5, 7};
  data[thread()] = std::max(kTable[thread() % 4], data[thread()]);
}

__global__ void index_local_array(int* data, int index) {
  int local[4] = {};
  local[index] = 1;
  data[thread()] = local[thread() % 4];
}

__global__ void convert_to_integer(int* data, float value) {
  data[thread()] = static_cast<int>(value);
}

__global__ void divide_and_shift(int* data, int divisor, int shift) {
  data[thread()] = thread() / divisor >> shift;
}

__global__ void reduce_with_atomics(int* data) {
  atomicAdd(&data[0], thread());
  atomicMin(&data[1], -thread());
  atomicMax(&data[2], thread());
  atomicOr(&data[3], thread());
}

__global__ void take_tickets(int* counter, int* tickets) {
  tickets[thread()] = atomicAdd(counter, 1);
}

__global__ void count_while_reading(int* counter, int* seen) {
  atomicAdd(counter, 1);
  seen[thread()] = *counter;
}

__global__ void reverse_blocks(int* data, bool with_barrier) {
  __shared__ int staged[kPlantedBlock];
  staged[thread_in_block()] = 0;
  __syncthreads();
  staged[thread_in_block()] = data[thread()];
  if (with_barrier) __syncthreads();
  data[thread()] = staged[kPlantedBlock - 1 - thread_in_block()];
}

__global__ void reuse_shared_too_soon(int* data) {
  __shared__ int value;
  if (thread_in_block() == kPlantedBlock - 1) value = 1;
  __syncthreads();
  data[thread()] = value;
  if (thread_in_block() == kPlantedBlock - 1) value = 2;
}

__global__ void write_shared_at(int* data, int offset) {
  __shared__ int staged[kPlantedBlock];
  int* const shifted = staged + offset;
  shifted[thread_in_block()] = 1;
  __syncthreads();
  data[thread()] = staged[kPlantedBlock / 2];
}

__global__ void read_shared_of_first_block(int* data) {
  __shared__ int value;
  if (thread() == 0) value = data[0];
  __syncthreads();
  data[thread()] = value;
}

__global__ void pass_on_after_barrier(int* data, int by) {
  const int value = data[thread() ^ by];
  __syncthreads();
  data[thread()] = value;
}

__global__ void count_halvings(int* data) {
  int rounds = 0;
  for (int value = data[thread()]; __syncthreads_or(value) != 0; value /= 2) ++rounds;
  data[thread()] = rounds;
}

__global__ void leave_before_barrier() {
  if (thread() == 7) return;
  __syncthreads();
}

__global__ void wait_at_different_barriers() {
  if (thread() % 2 == 0) {
    __syncthreads();
  } else {
    __syncthreads();
  }
}

}  // namespace footfall::cuda_check
