// The fuzzer's seeds, with all that it has found. Those named refused-* must be refused.

#include <gtest/gtest.h>

#include <filesystem>

#include "footfall/error.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {
namespace {

TEST(FuzzSeeds, AreReadOrRefusedAsTheirNamesSay) {
  for (const FuzzTarget& target : kFuzzTargets) {
    int accepted = 0;
    for (const auto& seed :
         std::filesystem::directory_iterator(source_path("tests/fuzz/seeds") / target.name)) {
      const std::string bytes = read_file(seed.path());
      if (seed.path().filename().string().starts_with("refused-")) {
        EXPECT_THROW(target.read(bytes), InputError) << seed.path();
      } else {
        EXPECT_NO_THROW(target.read(bytes)) << seed.path();
        ++accepted;
      }
    }
    EXPECT_GT(accepted, 0) << target.name;
  }
}

}  // namespace
}  // namespace footfall::test
