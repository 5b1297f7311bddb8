// Writes files with every error reported, and replaces them atomically.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

namespace footfall::engine {

// An unbuffered file whose every failure, a full disk among them, throws std::system_error.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);

  // Both return once the contents are on the disk; network file systems report errors only then.
  void sync();
  void close();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  int descriptor_;
};

// Writes and closes an OutputFile.
void write_whole(const std::filesystem::path& path, std::string_view bytes);

// A file that takes the place of the target only once it is whole. A device or a pipe is written
// to directly. Failures throw std::runtime_error, naming the target.
class Replacement {
 public:
  explicit Replacement(std::filesystem::path target);
  ~Replacement();
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;

  void write(std::string_view bytes);
  void publish();

 private:
  template <typename Work>
  void attempt(const Work& work);

  std::filesystem::path target_;
  std::filesystem::path draft_;  // empty once there is nothing to clean up
  std::optional<OutputFile> output_;
};

// Throws InputError for a path such as new/../file, which names no file until its folders are made.
void require_plain_way_to(const std::filesystem::path& target);

// The same, and if the target is one of the inputs, by whatever name.
void require_no_input(const std::filesystem::path& target,
                      std::span<const std::filesystem::path> inputs);

}  // namespace footfall::engine
