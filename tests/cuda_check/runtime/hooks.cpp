// What instrumented code calls: CUDA's atomics, and the entry points that -fsanitize expects to
// find in libtsan and libubsan, neither of which is linked.

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

#include "tests/cuda_check/runtime/grid.hpp"

using footfall::cuda_check::Access;
using footfall::cuda_check::check_access;
using footfall::cuda_check::report_undefined;

// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's and the compiler's.

#define CALLER __builtin_return_address(0)

// `updated` is spelt out, since a linked std::min could be an instrumented one.
#define DEFINE_ATOMIC(name, updated)                                      \
  template <class T>                                                      \
  T name(T* address, std::type_identity_t<T> value) {                     \
    check_access(address, sizeof(T), sizeof(T), Access::kAtomic, CALLER); \
    const T old = *address;                                               \
    *address = updated;                                                   \
    return old;                                                           \
  }                                                                       \
  template int name(int*, int);                                           \
  template unsigned name(unsigned*, unsigned);                            \
  template unsigned long long name(unsigned long long*, unsigned long long);

inline namespace checked_cuda {
DEFINE_ATOMIC(atomicAdd, old + value)
DEFINE_ATOMIC(atomicMin, value < old ? value : old)
DEFINE_ATOMIC(atomicMax, value > old ? value : old)
DEFINE_ATOMIC(atomicOr, old | value)

unsigned long long atomicCAS(unsigned long long* address, unsigned long long expected,
                             unsigned long long value) {
  check_access(address, sizeof value, sizeof value, Access::kAtomic, CALLER);
  const unsigned long long old = *address;
  if (old == expected) *address = value;
  return old;
}

void __nanosleep(unsigned /*nanoseconds*/) {
  report_undefined("a wait for a block that may not be running", CALLER);
}
}  // namespace checked_cuda

#define DEFINE_ACCESS_HOOKS(bytes, alignment)                        \
  void __tsan_read##bytes(const void* address) {                     \
    check_access(address, bytes, alignment, Access::kRead, CALLER);  \
  }                                                                  \
  void __tsan_write##bytes(const void* address) {                    \
    check_access(address, bytes, alignment, Access::kWrite, CALLER); \
  }

// Host code in a .cu file uses these for shared pointers and static variables.
#define DEFINE_HOST_ATOMICS(bits)                                                         \
  std::int##bits##_t __tsan_atomic##bits##_load(const std::int##bits##_t* address, int) { \
    return __atomic_load_n(address, __ATOMIC_SEQ_CST);                                    \
  }                                                                                       \
  std::int##bits##_t __tsan_atomic##bits##_fetch_add(std::int##bits##_t* address,         \
                                                     std::int##bits##_t value, int) {     \
    return __atomic_fetch_add(address, value, __ATOMIC_SEQ_CST);                          \
  }

extern "C" {

DEFINE_ACCESS_HOOKS(1, 1)
DEFINE_ACCESS_HOOKS(2, 2)
DEFINE_ACCESS_HOOKS(4, 4)
DEFINE_ACCESS_HOOKS(8, 8)
DEFINE_ACCESS_HOOKS(16, 8)

DEFINE_HOST_ATOMICS(8)
DEFINE_HOST_ATOMICS(32)
DEFINE_HOST_ATOMICS(64)

bool __tsan_atomic32_compare_exchange_weak(std::int32_t* address, std::int32_t* expected,
                                           std::int32_t value, int /*order*/, int /*failure*/) {
  return __atomic_compare_exchange_n(address, expected, value, true, __ATOMIC_SEQ_CST,
                                     __ATOMIC_SEQ_CST);
}

void __tsan_read_range(const void* address, std::size_t bytes) {
  check_access(address, bytes, 1, Access::kRead, CALLER);
}

void __tsan_write_range(const void* address, std::size_t bytes) {
  check_access(address, bytes, 1, Access::kWrite, CALLER);
}

// CUDA's memory model takes a volatile read for a relaxed atomic one.
void __tsan_volatile_read4(const void* address) {
  check_access(address, 4, 4, Access::kAtomic, CALLER);
}

void __tsan_init() {}
void __tsan_func_entry(void* /*caller*/) {}
void __tsan_func_exit() {}
void __tsan_vptr_update(void** /*address*/, void* /*table*/) {}

// A thread's own arrays are on its stack, where the access hooks know no bounds.
void __ubsan_handle_out_of_bounds(void* /*place*/, void* /*index*/) {
  report_undefined("out of bounds: an index past the end of an array", CALLER);
}

// A GPU and a CPU give different answers to these three.
void __ubsan_handle_float_cast_overflow(void* /*place*/, void* /*value*/) {
  report_undefined("a float out of range for the integer it is converted to", CALLER);
}

void __ubsan_handle_shift_out_of_bounds(void* /*place*/, void* /*value*/, void* /*count*/) {
  report_undefined("a shift by more than the width of the type", CALLER);
}

void __ubsan_handle_divrem_overflow(void* /*place*/, void* /*dividend*/, void* /*divisor*/) {
  report_undefined("an integer division by zero", CALLER);
}

}  // extern "C"

// NOLINTEND(readability-identifier-naming)
