#include "engine/output/results/overwriting.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "engine/base/output_file.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

// Only trajectories are longer, and SQLite counts its changes in a file's first bytes.
constexpr std::streamsize kSummedBytes = 64 << 20;

Json index_in(const fs::path& folder, ResultKind kind) {
  if (std::error_code ignored; !is_regular_file(folder / index_of(kind), ignored)) return {};
  return Json::parse(std::ifstream(folder / index_of(kind)), nullptr, /*allow_exceptions=*/false);
}

std::string text_of(const Json& index) {
  return index.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

uLong add_to_sum(uLong sum, std::string_view bytes) {
  return crc32_z(sum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

// Of all that it says but this, whatever its layout.
std::string gap_blocker_of(Json index) {
  index.erase("checksum");
  return fmt::format("{:08x}", add_to_sum(0, text_of(index)));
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

// An index is only a file on the disk, so its word is not enough to reach into other folders.
bool stays_in_folder(const fs::path& folder, std::string_view name) {
  std::error_code ignored;
  if (name.starts_with("cases/") && !is_symlink(folder / "cases", ignored)) name.remove_prefix(6);
  return name.find_first_of(std::string_view("/\0", 2)) == std::string_view::npos;
}

}  // namespace

std::string checksum_of(const fs::path& file) {
  std::error_code ignored;
  if (!is_regular_file(symlink_status(file, ignored))) return {};
  std::ifstream stream(file, std::ios::binary);
  std::string block(1 << 16, '\0');
  uLong sum = 0;
  for (std::streamsize done = 0; stream && done < kSummedBytes; done += stream.gcount()) {
    stream.read(block.data(), std::ssize(block));
    sum = add_to_sum(sum, std::string_view(block).substr(0, stream.gcount()));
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
  index["checksum"] = gap_blocker_of(index);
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
      (index.value("checksum", "") == gap_blocker_of(index) ? intact_ : changed_)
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

}  // namespace footfall::engine
