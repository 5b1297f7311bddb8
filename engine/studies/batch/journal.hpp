// The log of a batch's finished runs, from which it resumes or merges.

#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>

#include "engine/base/output_file.hpp"
#include "engine/studies/batch/cases.hpp"

namespace footfall::engine::study {

// The runs that a batch's folder holds. Each process appends to a file of its own, so that shards
// can share the folder, and one that is killed spoils at most its last line.
class Journal {
 public:
  // Changes nothing. Throws InputError if the folder holds other results than this study's.
  Journal(const std::filesystem::path& out, const Outline& study);

  [[nodiscard]] bool exists() const;
  // Returns how many lines are damaged, apart from unfinished last ones.
  std::int64_t read(const std::function<void(const RunRecord&)>& take) const;

  // Makes the folder this study's. Throws InputError where it cannot be written to.
  void claim();
  // Returns once they are on the disk.
  void append(std::span<const RunRecord> records);

  // Does the work under a lock that excludes other processes, if the file system has locks.
  void alone(const std::function<void()>& work) const;

 private:
  void require_own();

  std::filesystem::path out_;
  std::filesystem::path folder_;
  const Outline& study_;
  std::map<std::string, std::string> renamed_;  // from an older release's fingerprints to today's
  std::optional<OutputFile> own_;
};

}  // namespace footfall::engine::study
