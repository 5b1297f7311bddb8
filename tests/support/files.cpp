#include "tests/support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace footfall::test {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() {
  std::string pattern = (fs::temp_directory_path() / "footfall-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot create " + pattern);
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TemporaryFolder::write(const std::string& name, std::string_view contents) {
  fs::path file = path_ / name;
  std::ofstream(file, std::ios::binary) << contents;
  return file;
}

std::string read_file(const fs::path& path) {
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream contents;
  contents << stream.rdbuf();
  return contents.str();
}

fs::path source_path(const std::string& relative) {
  return fs::path(FOOTFALL_SOURCE_DIR) / relative;
}

std::optional<fs::path> shared_path(const std::string& relative) {
  const char* configured = std::getenv("FOOTFALL_DATA");
  fs::path path = source_path(configured != nullptr ? configured : "../shared") / relative;
  if (!fs::exists(path)) return std::nullopt;
  return path;
}

bool is_thorough() { return std::getenv("FOOTFALL_EVERY_ROW") != nullptr; }

}  // namespace footfall::test
