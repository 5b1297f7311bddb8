#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <variant>

#include "engine/run/doctor/comparison.hpp"
#include "kernels/forwarding_backend.hpp"

// Back ends that go wrong on purpose.
namespace footfall::test {

template <typename Stage>
using Tamper = std::function<void(kernels::Backend&, const Stage&)>;

template <typename Stage>
class TamperingBackend final : public kernels::ForwardingBackend {
 public:
  TamperingBackend(std::shared_ptr<Backend> inner, Tamper<Stage> tamper)
      : ForwardingBackend(std::move(inner)), tamper_(std::move(tamper)) {}

  void run(const kernels::Stage& stage) override {
    ForwardingBackend::run(stage);
    if (const auto* chosen = std::get_if<Stage>(&stage)) tamper_(*this, *chosen);
  }

 private:
  Tamper<Stage> tamper_;
};

// Calls `tamper` after each run of one stage.
template <typename Stage>
engine::BackendMaker tampering_with(const engine::BackendMaker& make, const Tamper<Stage>& tamper) {
  return [=] { return std::make_shared<TamperingBackend<Stage>>(make(), tamper); };
}

inline void flip_lowest_bit(kernels::Backend& backend, void* value) {
  std::uint8_t byte = 0;
  backend.download(&byte, value, 1);
  byte ^= 1U;
  backend.upload(value, &byte, 1);
}

}  // namespace footfall::test
