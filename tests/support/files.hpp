#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace footfall::test {

// A fresh folder, removed with its contents when the test ends.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path write(const std::string& name, std::string_view contents);

 private:
  std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& path);

// A file of this repository.
std::filesystem::path source_path(const std::string& relative);

// A file or folder under FOOTFALL_DATA, or nothing where that outside data is absent.
std::optional<std::filesystem::path> shared_path(const std::string& relative);

// Whether FOOTFALL_EVERY_ROW asks for far more rows, plans and seeds than the usual sample.
bool is_thorough();

}  // namespace footfall::test
