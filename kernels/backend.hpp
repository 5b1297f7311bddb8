// What a back end offers: memory, and the running of stages.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "kernels/stages.hpp"

namespace footfall::kernels {

// Memory and stages on one device. Calls take effect in order. Only `download` and `wait` are sure
// to wait for those before them; `upload` has read its source by the time it returns. One thread
// uses it at a time, but any may `release`.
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
  // The bytes have arrived after the next `wait`.
  virtual void queue_download(std::shared_ptr<void> to, const void* from, std::size_t size) = 0;
  virtual void copy(void* to, const void* from, std::size_t size) = 0;
  virtual void zero(void* memory, std::size_t size) = 0;
  // The same, for memory that will lie idle for now. The CPU gives its pages back until they are
  // next written.
  virtual void zero_idle(void* memory, std::size_t size) { zero(memory, size); }

  // Read-only host data where stages can read it. The data must outlive what is returned.
  virtual std::shared_ptr<const void> share(const void* data, std::size_t size) {
    if (reads_host_memory()) return {std::shared_ptr<void>(), data};
    const std::shared_ptr<void> copy(allocate(size), [this](void* memory) { release(memory); });
    upload(copy.get(), data, size);
    return copy;
  }

  // A stage's count may be zero.
  virtual void run(const Stage& stage) = 0;

  void wait() {
    ++waits_;
    finish();
  }

  void download(void* to, const void* from, std::size_t size) {
    queue_download({std::shared_ptr<void>(), to}, from, size);
    wait();
  }

  // How often the host has waited. The CPU counts as a GPU does.
  [[nodiscard]] std::int64_t waits() const { return waits_; }

 protected:
  virtual void finish() = 0;

 private:
  std::int64_t waits_ = 0;
};

}  // namespace footfall::kernels
