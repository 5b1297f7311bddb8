#include "engine/output/results/result_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <set>
#include <system_error>

#include "engine/base/replacement.hpp"
#include "engine/base/words.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

namespace fs = std::filesystem;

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
