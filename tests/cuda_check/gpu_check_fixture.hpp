#pragma once

#include <gmock/gmock.h>

#include "engine/run/doctor/gpu_check.hpp"
#include "tests/cuda_check/runtime/device.hpp"
#include "tests/run/doctor/tampering.hpp"
#include "tests/support/temporary_cache.hpp"

namespace footfall::cuda_check {

// A fresh device, an empty cache, and comparisons small enough for the checking runtime.
class GpuCheckTest : public testing::Test {
 protected:
  GpuCheckTest() { reset_device(); }
  ~GpuCheckTest() override { EXPECT_THAT(faults(), testing::IsEmpty()); }

  // The same check, on a GPU whose steering is out by one bit.
  [[nodiscard]] engine::GpuCheck faulty() const {
    engine::GpuCheck changed = check;
    changed.make_gpu =
        test::tampering_with<kernels::Steer>(check.make_gpu, [](auto& backend, const auto& stage) {
          test::flip_lowest_bit(backend, stage.intents.velocity_x);
        });
    return changed;
  }

  test::TemporaryCache cache;
  engine::GpuCheck check{.quick = {1, 9, 1}, .full = {2, 9, 2}};
};

}  // namespace footfall::cuda_check
