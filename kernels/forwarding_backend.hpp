// A back end that passes every call on to another.
#pragma once

#include <memory>
#include <utility>

#include "kernels/backend.hpp"

namespace footfall::kernels {

// Passes every call on to another back end. A base for those that watch one at work.
class ForwardingBackend : public Backend {
 public:
  explicit ForwardingBackend(std::shared_ptr<Backend> inner) : inner_(std::move(inner)) {}

  [[nodiscard]] bool reads_host_memory() const override { return inner_->reads_host_memory(); }
  void require_memory(std::size_t least, std::size_t most) override {
    inner_->require_memory(least, most);
  }
  void* allocate(std::size_t size) override { return inner_->allocate(size); }
  void release(void* memory) noexcept override { inner_->release(memory); }
  void upload(void* to, const void* from, std::size_t size) override {
    inner_->upload(to, from, size);
  }
  void queue_download(std::shared_ptr<void> to, const void* from, std::size_t size) override {
    inner_->queue_download(std::move(to), from, size);
  }
  void copy(void* to, const void* from, std::size_t size) override { inner_->copy(to, from, size); }
  void zero(void* memory, std::size_t size) override { inner_->zero(memory, size); }
  void zero_idle(void* memory, std::size_t size) override { inner_->zero_idle(memory, size); }
  void run(const Stage& stage) override { inner_->run(stage); }

 protected:
  void finish() override { inner_->wait(); }

 private:
  std::shared_ptr<Backend> inner_;
};

}  // namespace footfall::kernels
