#pragma once

#include <cstdint>

// Small kernels, sound or with one fault each, that try the checking runtime. Thread i is the i-th
// of its launch, and blocks have kPlantedBlock threads.
namespace footfall::cuda_check {

inline constexpr int kPlantedBlock = 64;

void write_index_at(int* data, int offset);         // data[i + offset] = i
void add_from(int* data, const int* from, int by);  // data[i] += from[i + by]
void write_first(int* data);
void write_bytes(std::uint8_t* data);
void write_global_variable();
void read_constant_table(int* data);
void index_local_array(int* data, int index);
void convert_to_integer(int* data, float value);
void divide_and_shift(int* data, int divisor, int shift);

// data[0] to data[3] take the sum, least, greatest and union of the indices.
void reduce_with_atomics(int* data);
void take_tickets(int* counter, int* tickets);
void count_while_reading(int* counter, int* seen);

// Each block reverses its part of `data` through shared memory.
void reverse_blocks(int* data, bool with_barrier);
void reuse_shared_too_soon(int* data);
void write_shared_at(int* data, int offset);
void read_shared_of_first_block(int* data);
void pass_on_after_barrier(int* data, int by);

// Halves data[i] until the whole block is at zero, then stores the number of rounds.
void count_halvings(int* data);
void leave_before_barrier();
void wait_at_different_barriers();

}  // namespace footfall::cuda_check
