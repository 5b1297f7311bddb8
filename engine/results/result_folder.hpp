#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/scene.hpp"

namespace footfall::engine {

inline constexpr std::string_view kSummaryFile = "summary.json";
inline constexpr std::string_view kJournalIndex = "journal/batch.json";
inline constexpr std::string_view kPeopleFile = "people.csv";
inline constexpr std::string_view kCrossingsFile = "crossings.csv";

// One per floor, legal and distinct on any common file system.
std::vector<std::string> trajectory_file_names(std::span<const Floor> floors);

// Whether a name starts and ends so, and leads into no other folder. An earlier summary is only a
// file on the disk, so its word is not enough to delete anything else.
bool is_plain_name(std::string_view name, std::string_view start, std::string_view end);

// Throws InputError if these files plainly cannot be put in the folder. Changes nothing.
void require_usable_folder(const std::filesystem::path& folder, std::span<const std::string> names);

// Collects a run's files in a hidden folder inside the user's, and moves them out when all are
// ready. If that never happens, the user's folder is left as it was found.
class ResultFolder {
 public:
  // Throws InputError where the folder cannot be created or written to.
  explicit ResultFolder(const std::filesystem::path& folder);
  ~ResultFolder();
  ResultFolder(const ResultFolder&) = delete;
  ResultFolder& operator=(const ResultFolder&) = delete;

  // Where to write the files, under their final names.
  [[nodiscard]] const std::filesystem::path& staging() const { return staging_; }

  // Replaces an earlier run's results. The files must include a summary.
  void publish();

  // For other results, whose `index` plays the summary's part. `stale` are those of the earlier
  // results, relative to the folder.
  void publish(std::string_view index, std::span<const std::filesystem::path> stale);

 private:
  // An advisory lock on a folder, which ends with this object or with the process.
  class Lock {
   public:
    Lock() = default;
    ~Lock();
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;

    // False if another run holds it, or if the file system has no locks.
    bool try_take(const std::filesystem::path& folder);

   private:
    int descriptor_ = -1;
  };

  void create_folders();
  void remove_abandoned_staging() const;
  void clean_up() noexcept;

  std::filesystem::path folder_;
  std::filesystem::path staging_;
  std::vector<std::filesystem::path> created_;  // innermost first
  Lock in_use_;
};

}  // namespace footfall::engine
