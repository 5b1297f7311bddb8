// What a back end offers: memory, and the running of stages.
#pragma once

#include <cstddef>

#include "kernels/stages.hpp"

namespace footfall::kernels {

// Memory and stages on one device. Calls take effect in order. Only `download` and `wait` are sure
// to wait for those before them; `upload` has read its source by the time it returns.
class Backend {
 public:
  Backend() = default;
  virtual ~Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;

  // Whether stages can read host memory, so that read-only data needs no copy.
  [[nodiscard]] virtual bool reads_host_memory() const = 0;

  // Throws MemoryShortage unless `least` more bytes can be allocated; `most` is for the message.
  // Host memory is the engine's care.
  virtual void require_memory(std::size_t least, std::size_t most) = 0;

  // Sizes are in bytes, and never zero. New memory holds anything.
  virtual void* allocate(std::size_t size) = 0;
  virtual void release(void* memory) noexcept = 0;
  virtual void upload(void* to, const void* from, std::size_t size) = 0;
  virtual void download(void* to, const void* from, std::size_t size) = 0;
  virtual void copy(void* to, const void* from, std::size_t size) = 0;
  virtual void zero(void* memory, std::size_t size) = 0;
  // The same, for memory that will lie idle for now. The CPU gives its pages back until they are
  // next written.
  virtual void zero_idle(void* memory, std::size_t size) { zero(memory, size); }

  // A stage's count may be zero.
  virtual void run(const Stage& stage) = 0;
  virtual void wait() = 0;
};

}  // namespace footfall::kernels
