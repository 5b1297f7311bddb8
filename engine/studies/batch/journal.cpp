// Reads and appends to a batch's journal, and makes sure that it is this batch's.

#include "engine/studies/batch/journal.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "engine/base/output_file.hpp"
#include "engine/output/results/result_folder.hpp"

namespace footfall::engine::study {
namespace {

constexpr int kJournalFormat = 1;

nlohmann::json json_in(const std::filesystem::path& file) {
  if (std::error_code ignored; !is_regular_file(file, ignored)) return {};
  return nlohmann::json::parse(std::ifstream(file), nullptr, false);
}

// Sorted, since the order of the sweeps changes only the order of the rows.
nlohmann::json swept_keys(const Outline& study) {
  return std::set(study.keys.begin(), study.keys.end());
}

}  // namespace

Journal::Journal(const std::filesystem::path& out, const Outline& study)
    : out_(out), folder_((out / kJournalIndex).parent_path()), study_(study) {
  require_own();
}

bool Journal::exists() const {
  std::error_code ignored;
  return std::filesystem::exists(out_ / kJournalIndex, ignored);
}

void Journal::require_own() {
  const auto refuse = [&](std::string_view problem) {
    throw InputError(fmt::format("\"{}\" {}", out_.string(), problem));
  };
  if (!exists()) {
    if (json_in(out_ / kSummaryFile).contains("state_hash")) {
      refuse("holds the results of a single run. Choose another folder for the batch.");
    }
    return;
  }
  const nlohmann::json index = json_in(out_ / kJournalIndex);
  if (!index.contains("format") || !index["format"].is_number() || !index.contains("scene") ||
      !index.contains("sweeps")) {
    refuse("has a damaged journal/batch.json. Remove that file; the runs that fit are kept.");
  }
  if (index["format"] != kJournalFormat) refuse("was made by a later Footfall. Use that one.");
  if (index["scene"] != study_.fingerprint) renamed_ = study_.fingerprints_by_former();
  const auto is_its_scene = [&](const auto& it) {
    return index["scene"] == it.first && it.second == study_.fingerprint;
  };
  if (!renamed_.empty() && std::ranges::none_of(renamed_, is_its_scene)) {
    refuse(
        "holds a batch of another scene, or of this one with other files or --set values. "
        "Give the command that made it, or choose another folder.");
  }
  if (index["sweeps"] != swept_keys(study_)) {
    refuse(
        fmt::format("holds a batch that sweeps the keys {}. Sweep those, or choose another folder.",
                    index["sweeps"].dump()));
  }
}

std::int64_t Journal::read(const std::function<void(const RunRecord&)>& take) const {
  std::set<std::filesystem::path> files;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored)) {
    if (entry.path().extension() == ".jsonl" && entry.is_regular_file(ignored))
      files.insert(entry.path());
  }
  std::int64_t damaged = 0;
  for (const std::filesystem::path& file : files) {
    std::ifstream stream(file, std::ios::binary);
    if (!stream) {
      throw InputError(fmt::format("{}: it cannot be read. Check its permissions.", file.string()));
    }
    for (std::string line; std::getline(stream, line);) {
      if (line.ends_with('\r')) line.pop_back();
      if (std::optional<RunRecord> record = record_in(line)) {
        if (renamed_.contains(record->fingerprint))
          record->fingerprint = renamed_.at(record->fingerprint);
        take(*record);
      } else if (!stream.eof() && !line.empty()) {
        ++damaged;
      }
    }
  }
  return damaged;
}

void Journal::claim() {
  std::error_code error;
  create_directories(folder_, error);
  if (error) {
    throw InputError(fmt::format("cannot put results in \"{}\": {}. Choose another folder.",
                                 out_.string(), error.message()));
  }
  require_usable_folder(folder_);
  alone([&] {
    require_own();
    if (exists()) return;
    const nlohmann::json index{
        {"format", kJournalFormat}, {"scene", study_.fingerprint}, {"sweeps", swept_keys(study_)}};
    Replacement file(out_ / kJournalIndex);
    file.write(index.dump(2) + '\n');
    file.publish();
  });
}

void Journal::append(std::span<const RunRecord> records) {
  if (records.empty()) return;
  std::string lines;
  for (const RunRecord& record : records) lines += line_of(record) + '\n';
  try {
    if (!own_) {
      std::random_device random;
      own_.emplace(folder_ / fmt::format("{:08x}{:08x}.jsonl", random(), random()));
    }
    own_->write(lines);
    own_->sync();
  } catch (const std::system_error& error) {
    throw std::runtime_error(
        fmt::format("{}. The runs so far are kept; make room, and give the same command to go on.",
                    error.what()));
  }
}

void Journal::alone(const std::function<void()>& work) const {
  struct Lock {
    int descriptor;
    ~Lock() {
      if (descriptor >= 0) ::close(descriptor);
    }
  };
  const Lock lock{::open((folder_ / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)};
  ::flock(lock.descriptor, LOCK_EX);
  work();
}

}  // namespace footfall::engine::study
