#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <string_view>

// What a command may replace. In a folder of results, that is what the same kind of command wrote
// there, as it wrote it.
namespace footfall::engine {

enum class ResultKind : std::uint8_t { kRun, kBatch, kVerification };

inline constexpr std::string_view kSummaryFile = "summary.json";
inline constexpr std::string_view kVerificationFile = "verification.json";

// The file that lists the others.
inline std::string_view index_of(ResultKind kind) {
  return kind == ResultKind::kVerification ? kVerificationFile : kSummaryFile;
}

// The size and a CRC-32. Empty for anything but a regular file.
std::string checksum_of(const std::filesystem::path& file);

// Writes the names and checksums of all other files of the folder into its index.
void list_files_in_index(const std::filesystem::path& folder, ResultKind kind);

// The results of one kind that a folder holds. Names are relative to the folder.
class EarlierResults {
 public:
  EarlierResults(std::filesystem::path folder, ResultKind kind);

  // Those that are still as they were written. The index is among them.
  [[nodiscard]] const std::set<std::string>& intact() const { return intact_; }

  // Throws InputError if something else has that name.
  void require_replaceable(const std::string& name) const;
  // The same if any has been changed, as it would stay beside results that it is not part of.
  void require_unchanged() const;

 private:
  std::filesystem::path folder_;
  ResultKind kind_;
  std::set<std::string> intact_;
  std::set<std::string> changed_;
};

}  // namespace footfall::engine
