#include "engine/base/background.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <stdexcept>

#include "engine/base/threads.hpp"

namespace footfall::engine {
namespace {

TEST(Background, DoesItsWorkOnceAndBeforeItsLastCopyGoes) {
  for (const int threads : {1, 3}) {
    std::atomic<int> times = 0;
    Background<int> kept;
    Threads(threads).run([&] {
      for (int job = 0; job < 100; ++job) kept = Background<int>::start([&] { return ++times; });
    });
    EXPECT_GT(kept.get(), 0);
    EXPECT_EQ(Background(kept).get(), kept.get());
    EXPECT_EQ(times, 100);
  }
}

TEST(Background, ThrowsWhatItsWorkDid) {
  const auto failing = Background<void>::start([] { throw std::length_error("too long"); });
  EXPECT_THROW(failing.get(), std::length_error);
}

}  // namespace
}  // namespace footfall::engine
