#pragma once

#include <cstddef>

#include "kernels/stages.hpp"

namespace footfall::kernels {

// Memory and stages on one device. Calls take effect in order. Only `download` is sure to wait for
// those before it; `upload` has read its source by the time it returns.
class Backend {
 public:
  Backend() = default;
  virtual ~Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;

  // Whether stages can read host memory, so that read-only data needs no copy.
  [[nodiscard]] virtual bool reads_host_memory() const = 0;

  // Sizes are in bytes, and never zero. New memory holds anything.
  virtual void* allocate(std::size_t size) = 0;
  virtual void release(void* memory) noexcept = 0;
  virtual void upload(void* to, const void* from, std::size_t size) = 0;
  virtual void download(void* to, const void* from, std::size_t size) = 0;
  virtual void copy(void* to, const void* from, std::size_t size) = 0;
  virtual void zero(void* memory, std::size_t size) = 0;

  // A stage's count may be zero.
  virtual void run(const SortPeople& stage) = 0;
  virtual void run(const Orient& stage) = 0;
  virtual void run(const Steer& stage) = 0;
  virtual void run(const Move& stage) = 0;
  virtual void run(const Survey& stage) = 0;
  virtual void run(const Splat& stage) = 0;
  virtual void run(const BlendDelays& stage) = 0;
  virtual void run(const ClearTiles& stage) = 0;
  virtual void run(const RelaxTiles& stage) = 0;
  virtual void run(const DirectTiles& stage) = 0;
};

}  // namespace footfall::kernels
