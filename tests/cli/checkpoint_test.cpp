// `footfall run` with checkpoints, as a user meets it.

#include <gmock/gmock.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <nlohmann/json.hpp>
#include <random>
#include <thread>

#include "engine/base/section_file.hpp"
#include "footfall/run.hpp"
#include "tests/cli/program.hpp"

namespace footfall::test {
namespace {

using testing::HasSubstr;

class CheckpointTest : public ProgramTest {
 protected:
  void stop_after(int steps, const std::vector<std::string>& overrides = {}) {
    RunOptions options;
    options.scene.overrides = overrides;
    options.out = out;
    options.backend = Backend::kCpu;
    options.checkpoint_every = 1e6;
    options.cancelled = [&] { return steps-- == 0; };
    ASSERT_TRUE(run_scene(scene, options).cancelled);
  }

  // But for the timing and the threads.
  [[nodiscard]] std::map<std::string, std::string> lasting_results() const {
    std::map<std::string, std::string> files = files_in_out();
    nlohmann::json summary = nlohmann::json::parse(files.at("summary.json"));
    summary.erase("timing");
    summary.erase("threads");
    summary.erase("checksum");
    files["summary.json"] = summary.dump();
    return files;
  }

  void expect_refusal(const Arguments& options, const std::string& words) const {
    const auto before = files_in_out();
    const Ended ended = footfall(run_room(options));
    EXPECT_EQ(ended.status, 2);
    EXPECT_THAT(ended.errors, HasSubstr(words));
    EXPECT_TRUE(files_in_out() == before);
  }

  std::filesystem::path checkpoint = out / "checkpoint.bin";
};

TEST_F(CheckpointTest, ResumesToTheResultsOfAnUnbrokenRunOnOtherThreads) {
  ASSERT_EQ(footfall(run_room()).status, 0);
  const auto expected = lasting_results();
  stop_after(47);
  const Ended ended = footfall(run_room({"--resume", "--threads", "3"}));
  ASSERT_EQ(ended.status, 0) << ended.errors;
  EXPECT_EQ(lasting_results(), expected);
}

TEST_F(CheckpointTest, GoesOnFromTheStepThatWasSaved) {
  stop_after(47);
  RunOptions options;
  options.out = out;
  options.resume = true;
  std::vector<double> times;
  options.on_progress = [&](const Progress& it) { times.push_back(it.simulated_time); };
  run_scene(scene, options);
  EXPECT_NEAR(times.at(0), 4.7, 1e-9);
}

TEST_F(CheckpointTest, OpensInEveryFormatThatWasEverWritten) {
  for (std::uint32_t format = 1; format <= engine::kCheckpointFormat; ++format) {
    const std::string stem = source_path("tests/cli/checkpoints/format-" + std::to_string(format));
    create_directories(out);
    std::filesystem::copy_file(stem + ".bin", checkpoint);
    const Ended ended = footfall({"run", stem + ".toml", "--out", "out", "--resume"});
    EXPECT_EQ(ended.status, 0) << ended.errors;
  }
}

TEST_F(CheckpointTest, SurvivesBeingKilledAtAnyMoment) {
  ASSERT_EQ(footfall(run_room()).status, 0);
  const auto expected = lasting_results();
  stop_after(1);
  std::mt19937 random(1);
  for (int kills = 0; kills < 12 && exists(checkpoint); ++kills) {
    const auto written = last_write_time(checkpoint);
    Program program(folder.path(), run_room({"--resume", "--checkpoint-every", "0"}));
    for (std::error_code gone; program.running() && last_write_time(checkpoint, gone) == written;) {
      std::this_thread::yield();
    }
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 3000));
    program.send(SIGKILL);
    const Ended ended = program.wait();
    ASSERT_THAT(ended.status, testing::AnyOf(-SIGKILL, 0)) << ended.errors;
  }
  if (exists(checkpoint)) {
    ASSERT_EQ(footfall(run_room({"--resume"})).status, 0);
  }
  // A kill after the last rename can leave an empty hidden folder.
  const auto found = lasting_results();
  for (const auto& [name, contents] : expected) EXPECT_EQ(found.at(name), contents) << name;
}

TEST_F(CheckpointTest, IsWrittenOnAnInterrupt) {
  Program program(folder.path(),
                  run_room({"--checkpoint-every", "3600", "--set", "simulation.max_time=360000",
                            "--set", "crowd.staff.premovement=35000"}));
  while (program.running() && !exists(out)) std::this_thread::yield();
  program.send(SIGINT);
  const Ended ended = program.wait();
  EXPECT_EQ(ended.status, 130) << ended.errors;
  EXPECT_THAT(ended.output, HasSubstr("--resume"));
  EXPECT_TRUE(exists(checkpoint) && exists(out / "summary.json"));
}

TEST_F(CheckpointTest, StaysWholeWithTheResultsWhenTheDiskIsFull) {
  stop_after(47);
  const auto before = files_in_out();
  const Ended ended = Program(folder.path(), run_room({"--resume", "--checkpoint-every", "0"}),
                              {.largest_file = file_size(checkpoint) / 2})
                          .wait();
  EXPECT_EQ(ended.status, 1);
  EXPECT_THAT(ended.errors, HasSubstr("cannot write out/checkpoint.bin"));
  EXPECT_THAT(ended.errors, HasSubstr("the checkpoint before is whole"));
  EXPECT_TRUE(files_in_out() == before);
}

TEST_F(CheckpointTest, IsRefusedForAnotherRun) {
  stop_after(47, {"crowd.staff.count=50"});
  expect_refusal({"--resume"}, "made with --set crowd.staff.count=50, and this run has no --set");
  expect_refusal({"--resume", "--set", "crowd.staff.count=50", "--seed", "9"}, "Give --seed 1");
  expect_refusal({"--checkpoint-every", "60"}, "add --resume");

  const std::string text = read_file(scene);
  folder.write("room.toml", text + "\n[[event]]\nat = 9\nset = { \"model.time_gap\" = 1 }\n");
  expect_refusal({"--resume", "--set", "crowd.staff.count=50"}, "another scene");
  folder.write("room.toml", "# Comments do not count.\n" + text);
  EXPECT_EQ(footfall(run_room({"--resume", "--set", "crowd.staff.count=50"})).status, 0);
  expect_refusal({"--resume"}, "there is no out/checkpoint.bin");
  expect_refusal({"--checkpoint-every", "60", "--trajectories"}, "Leave out --trajectories");
  expect_refusal({"--checkpoint-every", "nan"}, "Give seconds");
}

TEST_F(CheckpointTest, IsRefusedWhenDamaged) {
  stop_after(47);
  const std::string whole = read_file(checkpoint);
  const auto expect_refusal_of = [&](const std::string& bytes, const std::string& words) {
    folder.write("out/checkpoint.bin", bytes);
    expect_refusal({"--resume"}, words);
  };
  const auto flipped_at = [&](std::size_t at) {
    std::string bytes = whole;
    bytes[at] ^= 1;
    return bytes;
  };
  expect_refusal_of("", "cut short");
  expect_refusal_of(whole.substr(0, whole.size() - 1), "its end is missing");
  expect_refusal_of(flipped_at(0), "not a checkpoint");
  expect_refusal_of(flipped_at(8), "format 3");
  expect_refusal_of(flipped_at(whole.size() / 2), "checksum");
}

// A count is the eight bytes before a section's name, and the first element comes after it.
TEST_F(CheckpointTest, IsRefusedForAWildSizeUnderAValidChecksum) {
  stop_after(47);
  const std::string whole = read_file(checkpoint);
  const auto expect_refusal_of = [&](std::size_t at, std::uint32_t word, const std::string& words) {
    std::string bytes = whole;
    std::memcpy(&bytes.at(at), &word, sizeof word);
    const std::size_t end = bytes.size() - sizeof word;
    word = engine::add_to_checksum(0, std::as_bytes(std::span(bytes.data(), end)));
    std::memcpy(&bytes[end], &word, sizeof word);
    folder.write("out/checkpoint.bin", bytes);
    expect_refusal({"--resume"}, words);
  };
  expect_refusal_of(whole.find("routes.tiles.flows") - 4, 1U << 31, "larger than the file");
  expect_refusal_of(whole.find("slots.count") + 11, INT32_MAX, "\"slots.count\" does not fit");
  expect_refusal_of(whole.find("slots.id") + 8, 60, "\"slots.id\" does not fit");
}

}  // namespace
}  // namespace footfall::test
