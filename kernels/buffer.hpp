// Arrays in a back end's memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "kernels/backend.hpp"

namespace footfall::kernels {

// An array in a back end's memory. The back end must outlive it.
template <typename T>
class Buffer {
 public:
  explicit Buffer(Backend& backend, std::size_t size = 0) : memory_(nullptr, Release{&backend}) {
    reserve(size);
  }

  Buffer(const Buffer& other) : Buffer(other.backend(), other.capacity_) {
    if (capacity_ > 0) backend().copy(data(), other.data(), capacity_ * sizeof(T));
  }
  Buffer(Buffer&& other) noexcept = default;
  Buffer& operator=(const Buffer& other) = delete;
  Buffer& operator=(Buffer&& other) noexcept = default;
  ~Buffer() = default;

  [[nodiscard]] T* data() const { return memory_.get(); }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }

  // Makes room for `size` elements, keeping the first `kept`.
  void reserve(std::size_t size, std::size_t kept = 0) {
    if (size <= capacity_) return;
    size = std::max(size, capacity_ + capacity_ / 4);
    Memory larger(static_cast<T*>(backend().allocate(size * sizeof(T))), Release{&backend()});
    if (kept > 0) backend().copy(larger.get(), data(), kept * sizeof(T));
    memory_ = std::move(larger);
    capacity_ = size;
  }

  // Both keep the first `kept` elements, and write after them.
  void assign(std::span<const T> values, std::size_t kept = 0) {
    reserve(kept + values.size(), kept);
    if (!values.empty()) backend().upload(data() + kept, values.data(), values.size_bytes());
  }

  void assign_zeros(std::size_t size, std::size_t kept = 0) {
    reserve(kept + size, kept);
    if (size > 0) backend().zero(data() + kept, size * sizeof(T));
  }

  // For elements that nothing writes for a while.
  void assign_idle_zeros(std::size_t size, std::size_t kept = 0) {
    reserve(kept + size, kept);
    if (size > 0) backend().zero_idle(data() + kept, size * sizeof(T));
  }

  // Fills `values` with the first `size` elements, reusing its storage.
  void read(std::size_t size, std::vector<T>& values) const {
    values.resize(size);
    if (size > 0) backend().download(values.data(), data(), size * sizeof(T));
  }

  [[nodiscard]] std::vector<T> read(std::size_t size) const {
    std::vector<T> values;
    read(size, values);
    return values;
  }

 private:
  struct Release {
    Backend* backend;
    void operator()(T* memory) const { backend->release(memory); }
  };
  using Memory = std::unique_ptr<T, Release>;

  [[nodiscard]] Backend& backend() const { return *memory_.get_deleter().backend; }

  Memory memory_;
  std::size_t capacity_ = 0;
};

// Owns arrays that keep their size for as long as it lives.
class Arena {
 public:
  explicit Arena(Backend& backend) : backend_(&backend) {}

  template <typename T>
  T* zeros(std::size_t size) {
    Buffer<std::byte>& buffer = buffers_.emplace_back(*backend_);
    buffer.assign_zeros(size * sizeof(T));
    return reinterpret_cast<T*>(buffer.data());
  }

  template <typename T>
  T* copy_of(const std::vector<T>& values) {
    Buffer<std::byte>& buffer = buffers_.emplace_back(*backend_);
    buffer.assign(std::as_bytes(std::span(values)));
    return reinterpret_cast<T*>(buffer.data());
  }

  // Read-only data, copied only if the back end cannot see it. It must outlive the arena.
  template <typename T>
  const T* share(const std::vector<T>& values) {
    return backend_->reads_host_memory() ? values.data() : copy_of(values);
  }

 private:
  Backend* backend_;
  std::vector<Buffer<std::byte>> buffers_;
};

// An array for the host to read: itself where it can, and else a copy.
template <typename T>
class HostView {
 public:
  HostView(Backend& backend, const T* array, std::size_t size) : array_(array) {
    if (backend.reads_host_memory() || size == 0) return;
    copy_.resize(size);
    backend.download(copy_.data(), array, size * sizeof(T));
  }

  [[nodiscard]] const T* data() const { return copy_.empty() ? array_ : copy_.data(); }
  const T& operator[](std::size_t index) const { return data()[index]; }

 private:
  const T* array_;
  std::vector<T> copy_;
};

template <typename T>
std::vector<T> download(Backend& backend, const T* from, std::size_t size) {
  std::vector<T> values(size);
  if (size > 0) backend.download(values.data(), from, size * sizeof(T));
  return values;
}

}  // namespace footfall::kernels
