#include <gmock/gmock.h>

#include <cstdlib>
#include <thread>
#include <vector>

#include "engine/run/doctor/verdict_cache.hpp"
#include "tests/output/readers.hpp"
#include "tests/support/files.hpp"

namespace footfall::engine {
namespace {

using testing::SizeIs;

class Verdicts : public testing::Test {
 protected:
  test::TemporaryFolder folder;
  VerdictCache cache{folder.path(), "b1"};
  kernels::Gpu gpu{.name = "card", .uuid = "0a", .driver = 13000};
};

TEST_F(Verdicts, AreRecalledUntilReplacedOrForgotten) {
  EXPECT_FALSE(cache.recall(gpu));
  cache.remember(gpu, {});
  EXPECT_EQ(cache.recall(gpu).value().difference, std::nullopt);
  cache.remember(gpu, {"a bit"});
  EXPECT_EQ(cache.recall(gpu).value().difference, "a bit");
  cache.forget(gpu);
  EXPECT_FALSE(cache.recall(gpu));
}

TEST_F(Verdicts, HoldForOneGpuDriverAndBuild) {
  cache.remember(gpu, {});
  EXPECT_FALSE(cache.recall({.name = "card", .uuid = "0b", .driver = 13000}));
  EXPECT_FALSE(cache.recall({.name = "card", .uuid = "0a", .driver = 13010}));
  const VerdictCache other_build(folder.path(), "b2");
  EXPECT_FALSE(other_build.recall(gpu));
  other_build.remember(gpu, {"a bit"});
  EXPECT_EQ(cache.recall(gpu).value().difference, std::nullopt);
}

TEST_F(Verdicts, AreNotTakenFromADamagedFileOrAnotherFormat) {
  for (const GpuVerdict& verdict : {GpuVerdict{}, GpuVerdict{"a bit"}}) {
    cache.remember(gpu, verdict);
    ASSERT_TRUE(cache.recall(gpu));
    const std::string name = test::list_folder(folder.path()).at(0);
    std::string text = test::read_file(folder.path() / name);
    for (std::size_t size = 0; size < text.size(); ++size) {
      folder.write(name, text.substr(0, size));
      EXPECT_FALSE(cache.recall(gpu)) << size;
    }
    folder.write(name, text + std::string(10'000, '\0'));
    EXPECT_FALSE(cache.recall(gpu));
    text[text.find('1')] = '2';
    folder.write(name, text);
    EXPECT_FALSE(cache.recall(gpu));
  }
}

TEST_F(Verdicts, AreDroppedQuietlyWhereTheyCannotBeKept) {
  const std::filesystem::path file = folder.write("file", "");
  for (const VerdictCache& unusable : {VerdictCache(file / "under", "b1"), VerdictCache({}, "b1"),
                                       VerdictCache(folder.path(), "")}) {
    unusable.remember(gpu, {});
    EXPECT_FALSE(unusable.recall(gpu));
    unusable.forget(gpu);
  }
  EXPECT_THAT(test::list_folder(folder.path()), SizeIs(1));
}

TEST_F(Verdicts, StayWholeAmongManyWriters) {
  cache.remember(gpu, {});
  std::vector<std::jthread> writers(8);
  for (std::size_t index = 0; index < writers.size(); ++index) {
    writers[index] = std::jthread([this, index] {
      for (int round = 0; round < 25; ++round) {
        cache.remember(gpu, {std::string(1 + 100 * index, 'x')});
        EXPECT_TRUE(cache.recall(gpu));
      }
    });
  }
  writers.clear();
  EXPECT_THAT(test::list_folder(folder.path()), SizeIs(1));
}

// The environment is changed in a process of its own.
TEST(CacheFolderDeathTest, FollowsTheXdgRules) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto print_folders = [] {
    setenv("HOME", "/home/a", 1);
    for (const char* cache : {"/scratch", "relative", ""}) {
      setenv("XDG_CACHE_HOME", cache, 1);
      std::cerr << user_cache_folder();
    }
    unsetenv("HOME");
    std::cerr << user_cache_folder();
    std::_Exit(0);
  };
  EXPECT_EXIT(print_folders(), testing::ExitedWithCode(0),
              R"("/scratch/footfall"("/home/a/.cache/footfall"){2}"")");
}

TEST(BuildIdentity, IsPartOfTheProgramOrItsDigest) {
  const std::string identity = build_identity();
  ASSERT_THAT(identity, testing::MatchesRegex("[0-9a-f]{16,}"));
  std::string bytes;
  for (std::size_t at = 0; at < identity.size(); at += 2) {
    bytes += static_cast<char>(std::stoi(identity.substr(at, 2), nullptr, 16));
  }
  EXPECT_TRUE(test::read_file("/proc/self/exe").find("GNU" + ('\0' + bytes)) != std::string::npos ||
              identity == file_digest("/proc/self/exe"));
}

TEST(BuildIdentity, DigestFollowsTheContentsOfAFile) {
  test::TemporaryFolder folder;
  const std::string digest = file_digest(folder.write("a", "some code"));
  EXPECT_EQ(file_digest(folder.write("b", "some code")), digest);
  EXPECT_NE(file_digest(folder.write("a", "some cove")), digest);
  EXPECT_EQ(file_digest(folder.path() / "absent"), "");
}

}  // namespace
}  // namespace footfall::engine
