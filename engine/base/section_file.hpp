// A checkpoint's container: named arrays and a checksum. docs/checkpoints.md gives the layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "engine/base/output_file.hpp"

namespace footfall::engine {

// Goes up with any change to what a section means. Earlier formats must stay readable.
inline constexpr std::uint32_t kCheckpointFormat = 2;

// Continues a CRC-32, which starts as zero.
std::uint32_t add_to_checksum(std::uint32_t checksum, std::span<const std::byte> bytes);

// Failures throw std::system_error.
class SectionWriter {
 public:
  explicit SectionWriter(const std::filesystem::path& file);

  // The elements must be written next.
  void begin(std::string_view name, std::size_t element_size, std::size_t count);
  void write(std::span<const std::byte> bytes);

  // Returns once the file is on the disk.
  void close();

 private:
  OutputFile output_;
  std::uint32_t checksum_ = 0;
};

// Failures throw InputError.
class SectionReader {
 public:
  // Checks the whole file, a piece at a time.
  explicit SectionReader(std::filesystem::path file);

  [[nodiscard]] std::uint32_t format() const { return format_; }
  [[nodiscard]] bool has(const std::string& name) const { return sections_.contains(name); }

  // Goes to a section's elements, and returns their number. The file does hold that many.
  std::size_t seek(const std::string& name, std::size_t element_size);
  void read(std::span<std::byte> bytes);

  [[noreturn]] void refuse(std::string_view problem, std::string_view remedy) const;
  // For a file that is undamaged, but that no run of this scene can have written.
  [[noreturn]] void refuse_section(std::string_view name) const;

 private:
  struct Section {
    std::uint64_t offset;
    std::uint32_t element_size;
    std::uint64_t count;
  };

  template <typename T>
  T read_plain();
  [[noreturn]] void refuse_as_damaged(std::string_view sign) const;
  void check_format(std::uint64_t size);
  void check_sum(std::uint64_t size);
  void list_sections(std::uint64_t end);

  std::filesystem::path file_;
  std::ifstream input_;
  std::uint32_t format_ = 0;
  std::map<std::string, Section> sections_;
};

}  // namespace footfall::engine
