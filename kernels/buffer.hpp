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

  // Room for a FetchedList of `size` items, which may fetch more than were written.
  void reserve_list(std::size_t size) {
    const std::size_t before = capacity_;
    reserve(size, before);
    assign_idle_zeros(capacity_ - before, before);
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
  template <typename Array>
  auto share(const Array& values) -> const typename Array::value_type* {
    if (values.empty()) return nullptr;
    shared_.push_back(backend_->share(values.data(), std::span(values).size_bytes()));
    return static_cast<const typename Array::value_type*>(shared_.back().get());
  }

 private:
  Backend* backend_;
  std::vector<Buffer<std::byte>> buffers_;
  std::vector<std::shared_ptr<const void>> shared_;
};

// A copy of an array as the calls so far leave it, on its way to the host. Reading it waits, unless
// the host has waited since. So all that is fetched before any of it is read costs one wait.
template <typename T>
class Fetched {
 public:
  explicit Fetched(std::vector<T> values = {})
      : values_(std::make_shared<std::vector<T>>(std::move(values))) {}

  Fetched(Backend& backend, const T* array, std::size_t size) : Fetched(std::vector<T>(size)) {
    if (size == 0) return;
    backend_ = &backend;
    waits_ = backend.waits();
    backend.queue_download({values_, values_->data()}, array, size * sizeof(T));
  }

  [[nodiscard]] const std::vector<T>& get() const {
    if (backend_ != nullptr && backend_->waits() == waits_) backend_->wait();
    return *values_;
  }

  // The same values, for any thread to read.
  [[nodiscard]] std::shared_ptr<const std::vector<T>> arrived() const { return {values_, &get()}; }

 private:
  std::shared_ptr<std::vector<T>> values_;
  Backend* backend_ = nullptr;
  std::int64_t waits_ = 0;
};

// The same for a list that stages append to, with its length in the back end's memory. A length
// beyond `guess` costs another wait, so read it before stages next append.
template <typename T>
class FetchedList {
 public:
  FetchedList(Backend& backend, const Buffer<T>& items, const std::uint32_t* length,
              std::size_t guess)
      : items_(&items),
        length_(backend, length, 1),
        first_(backend, items.data(), std::min(guess, items.capacity())) {}

  // It may pass the buffer's capacity, and `get` must then not be called.
  [[nodiscard]] std::size_t size() const { return length_.get()[0]; }

  [[nodiscard]] std::vector<T> get() const {
    if (size() > first_.get().size()) return items_->read(size());
    return {first_.get().data(), first_.get().data() + size()};
  }

 private:
  const Buffer<T>* items_;
  Fetched<std::uint32_t> length_;
  Fetched<T> first_;
};

// An array for the host to read while it stays as it is: itself where it can, and else a copy. It
// waits as Fetched does, so read it once before sharing it among threads.
template <typename T>
class HostView {
 public:
  HostView(Backend& backend, const T* array, std::size_t size)
      : backend_(&backend), array_(array), waits_(size > 0 ? backend.waits() : -1) {
    if (backend.reads_host_memory() || size == 0) return;
    copy_ = std::make_shared<std::vector<T>>(size);
    backend.queue_download({copy_, copy_->data()}, array, size * sizeof(T));
    array_ = copy_->data();
  }

  [[nodiscard]] const T* data() const {
    if (backend_->waits() == waits_) backend_->wait();
    return array_;
  }
  const T& operator[](std::size_t index) const { return data()[index]; }

 private:
  Backend* backend_;
  const T* array_;
  std::int64_t waits_;
  std::shared_ptr<std::vector<T>> copy_;
};

template <typename T>
std::vector<T> download(Backend& backend, const T* from, std::size_t size) {
  std::vector<T> values(size);
  if (size > 0) backend.download(values.data(), from, size * sizeof(T));
  return values;
}

}  // namespace footfall::kernels
