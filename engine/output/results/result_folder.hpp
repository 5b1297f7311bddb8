// The folder for results. A command replaces only unchanged files of the same kind of command.

#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/scene.hpp"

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

inline constexpr std::string_view kJournalIndex = "journal/batch.json";
inline constexpr std::string_view kPeopleFile = "people.csv";
inline constexpr std::string_view kCrossingsFile = "crossings.csv";

// One per floor, legal and distinct on any common file system.
std::vector<std::string> trajectory_file_names(std::span<const Floor> floors);

// Throws InputError if files plainly cannot be put in the folder. Changes nothing.
void require_usable_folder(const std::filesystem::path& folder);

// The same if these files, or the index, would replace anything but earlier results of their kind.
void require_room_for_results(const std::filesystem::path& folder, ResultKind kind,
                              std::span<const std::string> names,
                              std::span<const std::filesystem::path> inputs);

// Collects a run's files in a hidden folder inside the user's, and moves them out when all are
// ready. If that never happens, the user's folder is left as it was found.
class ResultFolder {
 public:
  // Throws InputError where the folder cannot be created or written to.
  ResultFolder(const std::filesystem::path& folder, ResultKind kind);
  ~ResultFolder();
  ResultFolder(const ResultFolder&) = delete;
  ResultFolder& operator=(const ResultFolder&) = delete;

  // Where to write the files, under their final names.
  [[nodiscard]] const std::filesystem::path& staging() const { return staging_; }

  // Replaces the earlier results. The files must include the index. If something else has come to
  // be in their way, they are left in a folder of their own, and it throws InputError.
  void publish();

 private:
  // An advisory lock on a folder, which ends with this object or with the process.
  class Lock {
   public:
    Lock() = default;
    ~Lock();
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;

    // False if another run holds it, or if the file system has no locks.
    bool try_take(const std::filesystem::path& folder) { return take(folder, false); }
    bool take(const std::filesystem::path& folder, bool waits = true);

   private:
    int descriptor_ = -1;
  };

  void create_folders();
  void remove_abandoned_staging() const;
  [[noreturn]] void set_aside(std::string_view reason);
  void clean_up() noexcept;

  std::filesystem::path folder_;
  ResultKind kind_;
  std::filesystem::path staging_;
  std::vector<std::filesystem::path> created_;  // innermost first
  Lock in_use_;
};

}  // namespace footfall::engine
