// Stages results, lists their checksums, and moves them into the user's folder.

#include "engine/output/results/result_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <map>
#include <set>
#include <system_error>
#include <utility>
#include <vector>

#include "engine/base/output_file.hpp"
#include "engine/base/section_file.hpp"
#include "engine/base/words.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

// Only so much of a file is summed. Only trajectories are longer, and SQLite keeps a change counter
// in its header.
constexpr std::streamsize kSummedBytes = 64 << 20;

Json index_in(const fs::path& folder, ResultKind kind) {
  if (std::error_code ignored; !is_regular_file(folder / index_of(kind), ignored)) return {};
  return Json::parse(std::ifstream(folder / index_of(kind)), nullptr, /*allow_exceptions=*/false);
}

std::string text_of(const Json& index) {
  return index.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

// Covers the whole index but its own "checksum", however the JSON is laid out.
std::string checksum_of_index(Json index) {
  index.erase("checksum");
  const std::string text = text_of(index);
  return fmt::format("{:08x}", add_to_checksum(0, std::as_bytes(std::span(text))));
}

bool is_index_of(ResultKind kind, const Json& index) {
  if (!index.contains("format") || !index.contains("version")) return false;
  if (kind == ResultKind::kBatch) return index.contains("runs_per_case");
  return index.contains(kind == ResultKind::kRun ? "state_hash" : "passed");
}

// Release 0.1.0 kept no checksums, and listed only the files whose names vary.
std::vector<std::string> files_of_first_release(ResultKind kind, const Json& index) {
  std::vector<std::string> names{"report.html"};
  const auto add = [&](const std::string& name, std::string_view start, std::string_view end) {
    if (name.starts_with(start) && name.ends_with(end)) names.push_back(name);
  };
  if (kind == ResultKind::kRun) {
    names.insert(names.end(), {"people.csv", "crossings.csv"});
    for (const char* plot : {"evacuation", "times", "use", "flows", "maps", "remaining", "areas"}) {
      names.push_back(fmt::format("report.{}.csv", plot));
    }
    for (const Json& name : index.at("trajectories")) add(name, "trajectories.", ".sqlite");
  } else if (kind == ResultKind::kBatch) {
    names.insert(names.end(), {"runs.csv", "cases.csv"});
    for (const Json& name : index.at("report_files")) add(name, "report.", ".csv");
  } else {
    for (const Json& one : index.at("cases")) {
      for (const Json& scene : one.at("scenes")) {
        add("cases/" + scene.at("file").get<std::string>(), "", ".toml");
      }
    }
  }
  return names;
}

// Anyone can edit an index, so a name in it must not lead to deleting files in other folders.
bool stays_in_folder(const fs::path& folder, std::string_view name) {
  std::error_code ignored;
  if (name.starts_with("cases/") && !is_symlink(folder / "cases", ignored)) name.remove_prefix(6);
  return name.find_first_of(std::string_view("/\0", 2)) == std::string_view::npos;
}

constexpr std::string_view kStagingPrefix = ".footfall-unfinished-";
constexpr std::size_t kLongestNameBytes = 120;

std::string safe_in_file_name(std::string_view name) {
  std::size_t size = std::min(name.size(), kLongestNameBytes);
  const auto inside_character = [&] { return size < name.size() && (name[size] & 0xC0) == 0x80; };
  while (size > 0 && inside_character()) --size;
  std::string safe(name.substr(0, size));
  for (char& letter : safe) {
    const bool control = static_cast<unsigned char>(letter) < 0x20 || letter == 0x7F;
    const bool reserved = std::string_view("/\\:*?\"<>|.").find(letter) != std::string_view::npos;
    if (control || reserved) letter = '_';
  }
  return safe;
}

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void refuse(const fs::path& folder, std::string_view reason) {
  throw InputError(fmt::format("cannot put results in \"{}\": {}. Choose another folder.",
                               folder.string(), reason));
}

// The folder and its parents, innermost first, as far as they do not exist.
std::vector<fs::path> missing_folders(const fs::path& folder) {
  std::vector<fs::path> missing;
  std::error_code ignored;
  for (fs::path path = fs::absolute(folder);
       path.has_relative_path() && !fs::exists(fs::symlink_status(path, ignored));
       path = path.parent_path()) {
    missing.push_back(path);
  }
  return missing;
}

}  // namespace

std::string checksum_of(const fs::path& file) {
  std::error_code ignored;
  if (!is_regular_file(symlink_status(file, ignored))) return {};
  std::ifstream stream(file, std::ios::binary);
  std::string block(1 << 16, '\0');
  std::uint32_t sum = 0;
  for (std::streamsize done = 0; stream && done < kSummedBytes; done += stream.gcount()) {
    stream.read(block.data(), std::ssize(block));
    sum = add_to_checksum(sum, std::as_bytes(std::span(block).first(stream.gcount())));
  }
  return fmt::format("{}:{:08x}", file_size(file, ignored), sum);
}

void list_files_in_index(const fs::path& folder, ResultKind kind) {
  std::map<std::string, std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const std::string name = entry.path().lexically_relative(folder);
    if (entry.is_regular_file() && name != index_of(kind)) files[name] = checksum_of(entry);
  }
  Json index = index_in(folder, kind);
  index["files"] = files;
  index["checksum"] = checksum_of_index(index);
  write_whole(folder / index_of(kind), text_of(index));
}

EarlierResults::EarlierResults(fs::path folder, ResultKind kind)
    : folder_(std::move(folder)), kind_(kind) {
  const Json index = index_in(folder_, kind);
  if (!is_index_of(kind, index)) return;
  try {
    if (index.contains("files")) {
      for (const auto& [name, checksum] : index["files"].items()) {
        if (!stays_in_folder(folder_, name)) continue;
        (checksum_of(folder_ / name) == checksum ? intact_ : changed_).insert(name);
      }
      (index.value("checksum", "") == checksum_of_index(index) ? intact_ : changed_)
          .emplace(index_of(kind));
    } else {
      for (const std::string& name : files_of_first_release(kind, index)) {
        std::error_code ignored;
        if (!stays_in_folder(folder_, name)) continue;
        if (is_regular_file(symlink_status(folder_ / name, ignored))) intact_.insert(name);
      }
      intact_.emplace(index_of(kind));
      // That release let a run and a verification replace each other's page.
      const ResultKind other =
          kind == ResultKind::kVerification ? ResultKind::kRun : ResultKind::kVerification;
      if (!index_in(folder_, other).is_null()) intact_.erase("report.html");
    }
  } catch (const Json::exception&) {
    intact_.clear();  // it only looked like an index
  }
}

void EarlierResults::require_unchanged() const {
  for (const std::string& name : changed_) require_replaceable(name);
}

void EarlierResults::require_replaceable(const std::string& name) const {
  std::error_code ignored;
  if (intact_.contains(name) || !exists(symlink_status(folder_ / name, ignored))) return;
  constexpr std::array kCommands{"run", "batch", "verify"};
  throw InputError(fmt::format(
      "the results would replace \"{}\", which {} \"footfall {}\"{}. Choose another folder, or "
      "move that away.",
      (folder_ / name).string(), changed_.contains(name) ? "has changed since" : "is not from",
      kCommands.at(static_cast<std::size_t>(kind_)), changed_.contains(name) ? " wrote it" : ""));
}

std::vector<std::string> trajectory_file_names(std::span<const Floor> floors) {
  if (floors.size() == 1) return {"trajectories.sqlite"};
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const Floor& floor : floors) {
    const std::string safe = safe_in_file_name(floor.name);
    std::string unique = safe;
    for (int copy = 2; !taken.insert(lower_case(unique)).second; ++copy) {
      unique = fmt::format("{}-{}", safe, copy);
    }
    names.push_back(fmt::format("trajectories.{}.sqlite", unique));
  }
  return names;
}

void require_usable_folder(const fs::path& folder) {
  if (folder.empty()) throw InputError("no folder is given for the results. Name one.");
  require_plain_way_to(folder);
  const std::vector<fs::path> missing = missing_folders(folder);
  const fs::path nearest = missing.empty() ? folder : missing.back().parent_path();
  std::error_code ignored;
  if (!fs::is_directory(nearest, ignored)) {
    refuse(folder, fmt::format("\"{}\" is not a folder", nearest.string()));
  }
  if (::access(nearest.c_str(), R_OK | W_OK | X_OK) != 0) refuse(folder, last_error().message());
}

void require_room_for_results(const fs::path& folder, ResultKind kind,
                              std::span<const std::string> names,
                              std::span<const fs::path> inputs) {
  require_usable_folder(folder);
  const EarlierResults earlier(folder, kind);
  for (const std::string& name : names) require_no_input(folder / name, inputs);
  for (const std::string& name : earlier.intact()) require_no_input(folder / name, inputs);
  earlier.require_replaceable(std::string(index_of(kind)));
  earlier.require_unchanged();
  for (const std::string& name : names) earlier.require_replaceable(name);
}

ResultFolder::Lock::~Lock() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

bool ResultFolder::Lock::take(const fs::path& folder, bool waits) {
  descriptor_ = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  return descriptor_ >= 0 && ::flock(descriptor_, waits ? LOCK_EX : LOCK_EX | LOCK_NB) == 0;
}

ResultFolder::ResultFolder(const fs::path& folder, ResultKind kind)
    : folder_(fs::absolute(folder)), kind_(kind), created_(missing_folders(folder)) {
  try {
    create_folders();
  } catch (const std::system_error& error) {
    clean_up();
    refuse(folder, error.code().message());
  }
}

ResultFolder::~ResultFolder() { clean_up(); }

void ResultFolder::create_folders() {
  fs::create_directories(folder_);
  // Or another run could take the new folder for an abandoned one, before it is locked.
  Lock alone;
  alone.take(folder_ / ".");
  remove_abandoned_staging();
  std::string pattern = (folder_ / kStagingPrefix).string() + "XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) throw std::system_error(last_error());
  staging_ = pattern;
  in_use_.try_take(staging_);
}

// A killed run cannot tidy up, and its trajectories may take gigabytes.
void ResultFolder::remove_abandoned_staging() const {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    if (!entry.path().filename().string().starts_with(kStagingPrefix)) continue;
    if (Lock lock; lock.try_take(entry.path())) fs::remove_all(entry.path(), ignored);
  }
}

void ResultFolder::publish() {
  list_files_in_index(staging_, kind_);
  const std::string index(index_of(kind_));
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(staging_)) {
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(staging_));
  }
  Lock alone;
  alone.take(folder_ / ".");
  const EarlierResults earlier(folder_, kind_);
  try {
    for (const std::string& name : names) earlier.require_replaceable(name);
  } catch (const InputError& error) {
    set_aside(error.what());
  }

  // The index goes first and comes last, so that wherever one exists, its files are beside it.
  fs::remove(folder_ / index);
  for (const std::string& name : earlier.intact()) fs::remove(folder_ / name);
  for (const std::string& name : names) {
    fs::create_directories((folder_ / name).parent_path());
    if (name != index) fs::rename(staging_ / name, folder_ / name);
  }
  fs::rename(staging_ / index, folder_ / index);
  created_.clear();
}

void ResultFolder::set_aside(std::string_view reason) {
  const fs::path kept =
      folder_ / ("results-" + staging_.filename().string().substr(kStagingPrefix.size()));
  fs::rename(staging_, kept);
  throw InputError(fmt::format("{} The new results are in \"{}\".", reason, kept.string()));
}

void ResultFolder::clean_up() noexcept {
  std::error_code ignored;
  if (!staging_.empty()) fs::remove_all(staging_, ignored);
  for (const fs::path& folder : created_) ::rmdir(folder.c_str());
}

}  // namespace footfall::engine
