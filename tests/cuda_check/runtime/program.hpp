#pragma once

#include <cstddef>
#include <string>
#include <vector>

// What the test program's own symbol table says. It must therefore not be stripped.
namespace footfall::cuda_check {

struct SharedVariable {
  std::string name;
  std::byte* memory;
  std::size_t size;
};

// Every __shared__ variable, at its address on the calling thread, in ascending order.
std::vector<SharedVariable> shared_variables();

// Whether this is read-only data, which nvcc would copy to the device.
bool is_constant(const void* address);

std::string function_name(const void* code);

// The address that addr2line takes.
std::size_t offset_in_program(const void* code);

}  // namespace footfall::cuda_check
