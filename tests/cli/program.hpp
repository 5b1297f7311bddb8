#pragma once

#include <gtest/gtest.h>
#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/files.hpp"
#include "tests/support/temporary_cache.hpp"

namespace footfall::test {

using Arguments = std::vector<std::string>;

struct Ended {
  int status = 0;  // the negated signal, if one killed the program
  std::string output;
  std::string errors;
};

struct Surroundings {
  std::optional<std::uint64_t> largest_file;  // bytes
  bool errors_to_terminal = false;
  Arguments launcher{};  // its path first
};

// The real `footfall`, running. It is killed if the test ends first.
class Program {
 public:
  Program(const std::filesystem::path& folder, Arguments arguments, Surroundings surroundings = {});
  ~Program();
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  [[nodiscard]] bool running() const;
  void send(int signal) const;
  Ended wait();

 private:
  TemporaryFolder captured_;
  int terminal_ = -1;
  pid_t process_ = -1;
};

// A current folder that holds room.toml, in which 60 people cross a line to reach one exit.
class ProgramTest : public testing::Test {
 protected:
  ProgramTest();

  [[nodiscard]] Ended footfall(const Arguments& arguments) const;

  // `footfall run room.toml --out out`, and then these.
  static Arguments run_room(const Arguments& options = {});

  [[nodiscard]] std::map<std::string, std::string> files_in_out() const;

  TemporaryCache cache;
  TemporaryFolder folder;
  std::filesystem::path scene;
  std::filesystem::path out = folder.path() / "out";
};

}  // namespace footfall::test
