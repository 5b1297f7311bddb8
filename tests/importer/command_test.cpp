#include <gmock/gmock.h>

#include "tests/cli/program.hpp"

namespace footfall::test {
namespace {

using ImportCommandTest = ProgramTest;

TEST_F(ImportCommandTest, WritesASceneThatCheckAccepts) {
  folder.write("plan.wkt", "POLYGON ((0 0, 8 0, 8 5, 0 5, 0 0))");
  ASSERT_EQ(footfall({"import", "plan.wkt", "--out", "new.toml"}).status, 0);
  EXPECT_THAT(footfall({"check", "new.toml"}).output, testing::HasSubstr("40 m2 walkable"));
}

}  // namespace
}  // namespace footfall::test
