// Tests the decoding of text files and the measuring of free memory.
#include "engine/base/memory.hpp"
#include "engine/base/text_file.hpp"
#include "tests/scene/hall.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {
namespace {

using namespace engine;
using namespace std::string_literals;

TEST(TextFile, DecodesWhatEditorsSave) {
  for (const std::string& bytes :
       {"a\nb\u00E4\u20AC"s, "\uFEFFa\r\nb\u00E4\u20AC"s, "a\rb\u00E4\u20AC"s,
        "\xFF\xFE\x61\0\r\0\n\0b\0\xE4\0\xAC\x20"s, "\xFE\xFF\0a\0\n\0b\0\xE4\x20\xAC"s}) {
    EXPECT_EQ(decode_text(bytes, "a.txt"), "a\nb\u00E4\u20AC");
  }
  EXPECT_EQ(decode_text("\xFE\xFF\xD8\x3D\xDE\xB6", "a.txt"), "\U0001F6B6");
}

TEST(TextFile, GuessesNoEncoding) {
  for (const Fault& fault : Faults{{"a\r\nb\r\n\xC2\xFB\xF5\xEE\xE4", "a.txt:3: "},
                                   {"a\rb\xE4", "a.txt:2: "},
                                   {"a\0\n\0"s, "a.txt:1: "},
                                   {"\xFF\xFE\n\0\x3D\xD8"s, "a.txt:2: "}}) {
    EXPECT_EQ(refusal([&] { decode_text(fault.input, "a.txt"); }),
              fault.message + "this is not UTF-8 text; save it as UTF-8");
  }
}

TEST(Memory, IsTheLeastThatTheMachineAndItsGroupsLeave) {
  TemporaryFolder root;
  std::filesystem::create_directories(root.path() / "proc/self");
  std::filesystem::create_directories(root.path() / "sys/fs/cgroup/job/step");
  root.write("proc/meminfo", "MemTotal: 900 kB\nMemAvailable: 100 kB\n");
  EXPECT_EQ(free_memory(root.path()), 102'400);

  root.write("proc/self/cgroup", "0::/job/step\n");
  root.write("sys/fs/cgroup/job/step/memory.max", "max\n");
  root.write("sys/fs/cgroup/job/memory.max", "5000\n");
  root.write("sys/fs/cgroup/job/memory.current", "3000\n");
  root.write("sys/fs/cgroup/job/memory.stat", "anon 2500\ninactive_file 500\n");
  EXPECT_EQ(free_memory(root.path()), 2500);
}

}  // namespace
}  // namespace footfall::test
