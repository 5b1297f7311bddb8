#include <gmock/gmock.h>

#include <map>

#include "footfall/run.hpp"
#include "tests/cuda_check/runtime/device.hpp"
#include "tests/support/files.hpp"

namespace footfall::cuda_check {
namespace {

constexpr std::string_view kReportedRoom = R"toml(
simulation = { max_time = 7 }
floor = [{ name = "room", walkable = "POLYGON ((0 0, 8 0, 8 4, 0 4, 0 0))" }]
exit = [{ name = "west", area = "POLYGON ((0 1, 0.5 1, 0.5 3, 0 3, 0 1))" }]
door = [{ name = "middle", line = "LINESTRING (2 0, 2 4)" }]
measure = [{ name = "front", area = "POLYGON ((1 0, 5 0, 5 4, 1 4, 1 0))" }]
room = [{ name = "back", area = "POLYGON ((7 0, 8 0, 8 4, 7 4, 7 0))", count = 2 },
        { name = "lobby", area = "POLYGON ((0 0, 2 0, 2 4, 0 4, 0 0))" }]
crowd = [{ name = "all", count = 25, premovement = { uniform = [0, 4] } }]
event = [{ at = 1.5, block = "POLYGON ((4 0, 5 0, 5 1, 4 1, 4 0))" }]
)toml";

std::map<std::string, std::string> tables_in(const std::filesystem::path& folder) {
  std::map<std::string, std::string> tables;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() != ".csv") continue;
    tables[entry.path().filename()] = test::read_file(entry.path());
  }
  return tables;
}

TEST(ReportOnCuda, HasTheCpusNumbersWhenResumedThere) {
  test::TemporaryFolder folder;
  const std::filesystem::path scene = folder.write("room.toml", kReportedRoom);
  reset_device();
  RunOptions options;
  options.out = folder.path() / "out";
  options.backend = footfall::Backend::kCpu;
  run_scene(scene, options);
  const auto expected = tables_in(options.out);
  ASSERT_TRUE(expected.contains("report.areas.csv"));

  // Within a period, and after the ground has changed.
  int steps = 34;
  options.checkpoint_every = 1e6;
  options.cancelled = [&] { return steps-- == 0; };
  ASSERT_TRUE(run_scene(scene, options).cancelled);
  options.resume = true;
  options.backend = footfall::Backend::kCuda;
  EXPECT_EQ(run_scene(scene, options).backend, "cuda");
  EXPECT_EQ(tables_in(options.out), expected);
  EXPECT_THAT(faults(), testing::IsEmpty());
}

}  // namespace
}  // namespace footfall::cuda_check
