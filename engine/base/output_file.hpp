#pragma once

#include <filesystem>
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

}  // namespace footfall::engine
