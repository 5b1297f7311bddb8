// Arithmetic that rounds alike on every back end.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <type_traits>

#ifdef __CUDACC__
#define FOOTFALL_INLINE __host__ __device__ __forceinline__
#define FOOTFALL_UNROLL
#else
#define FOOTFALL_INLINE [[gnu::always_inline]] inline
#define FOOTFALL_UNROLL _Pragma("GCC unroll 4")
#endif

namespace footfall::kernels {

// Stands for infinity in costs and distances, so that differences stay numbers.
inline constexpr float kFar = 1e30F;
inline constexpr float kPi = 3.14159265F;

FOOTFALL_INLINE float min(float a, float b) { return a < b ? a : b; }
FOOTFALL_INLINE float max(float a, float b) { return a > b ? a : b; }
FOOTFALL_INLINE float abs(float a) { return ::fabsf(a); }
FOOTFALL_INLINE float sqrt(float a) { return ::sqrtf(a); }

// The argument must fit an int.
FOOTFALL_INLINE int floor_to_int(float a) {
  const int truncated = static_cast<int>(a);
  return truncated - static_cast<int>(static_cast<float>(truncated) > a);
}

FOOTFALL_INLINE std::uint32_t bits_of(float a) {
  std::uint32_t bits = 0;
  std::memcpy(&bits, &a, sizeof bits);
  return bits;
}

FOOTFALL_INLINE float float_from_bits(std::uint32_t bits) {
  float a = 0;
  std::memcpy(&a, &bits, sizeof a);
  return a;
}

struct Vec2 {
  float x;
  float y;
};

#include "kernels/one_lane.inl"
// Needs the above.
#include "kernels/vectors.inl"

// A GPU hides the wait by running other threads.
FOOTFALL_INLINE void prefetch([[maybe_unused]] const void* address) {
#ifndef __CUDA_ARCH__
  __builtin_prefetch(address);
#endif
}

// The type of CUDA's 64-bit atomics.
using Word64 = unsigned long long;

// Only integer atomics whose outcome is independent of their order.
template <typename Word>
FOOTFALL_INLINE Word atomic_add(Word& target, std::type_identity_t<Word> amount) {
#ifdef __CUDA_ARCH__
  return atomicAdd(&target, amount);
#else
  return __atomic_fetch_add(&target, amount, __ATOMIC_RELAXED);
#endif
}

template <typename Word>
FOOTFALL_INLINE Word atomic_max(Word& target, std::type_identity_t<Word> value) {
#ifdef __CUDA_ARCH__
  return atomicMax(&target, value);
#else
  Word seen = __atomic_load_n(&target, __ATOMIC_RELAXED);
  while (seen < value && !__atomic_compare_exchange_n(&target, &seen, value, true, __ATOMIC_RELAXED,
                                                      __ATOMIC_RELAXED)) {
  }
  return seen;
#endif
}

// Sets a word that is still zero. Returns whether it then holds the value.
FOOTFALL_INLINE bool atomic_claim(Word64& target, Word64 value) {
#ifdef __CUDA_ARCH__
  const Word64 seen = atomicCAS(&target, Word64{0}, value);
#else
  Word64 seen = __atomic_load_n(&target, __ATOMIC_RELAXED);
  if (seen == 0) {
    __atomic_compare_exchange_n(&target, &seen, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  }
#endif
  return seen == 0 || seen == value;
}

FOOTFALL_INLINE void atomic_min(Word64& target, Word64 value) {
#ifdef __CUDA_ARCH__
  atomicMin(&target, value);
#else
  Word64 seen = __atomic_load_n(&target, __ATOMIC_RELAXED);
  while (seen > value && !__atomic_compare_exchange_n(&target, &seen, value, true, __ATOMIC_RELAXED,
                                                      __ATOMIC_RELAXED)) {
  }
#endif
}

FOOTFALL_INLINE void atomic_set_bit(std::uint32_t* words, std::uint32_t index) {
  const std::uint32_t bit = 1U << (index % 32);
  // Neighbours mostly set the same bit, and atomics on one word would queue.
#ifdef __CUDA_ARCH__
  if ((*static_cast<volatile std::uint32_t*>(words + index / 32) & bit) == 0) {
    atomicOr(words + index / 32, bit);
  }
#else
  if ((__atomic_load_n(words + index / 32, __ATOMIC_RELAXED) & bit) == 0) {
    __atomic_fetch_or(words + index / 32, bit, __ATOMIC_RELAXED);
  }
#endif
}

}  // namespace footfall::kernels
