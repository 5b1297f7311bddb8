// Reads what a replay needs from summary.json and people.csv.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>
#include <map>

#include "engine/base/csv.hpp"
#include "engine/base/text_file.hpp"
#include "engine/base/words.hpp"
#include "engine/output/results/result_folder.hpp"
#include "engine/output/results/tables.hpp"
#include "engine/run/session/recording.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/field.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr std::string_view kRemedy = "Run the scene again with --trajectories.";

// Returns the number of people.
std::size_t read_summary(const fs::path& folder, RunRecords& records) {
  const fs::path file = folder / kSummaryFile;
  if (std::error_code ignored; !fs::exists(file, ignored)) {
    throw InputError(fmt::format("{}: there is no {} here. Give a scene, or the --out of a run.",
                                 folder.string(), kSummaryFile));
  }
  const Json json = Json::parse(read_text_file(file, kLargestSceneText), nullptr, false);
  try {
    if (json.at("format") != 1) {
      throw InputError(fmt::format("{}: this version reads only format 1. Use a later Footfall.",
                                   file.string()));
    }
    records.name = json.at("name");
    records.overrides = json.value("overrides", records.overrides);
    records.simulated_time = json.value("simulated_time", 0.0);
    records.had_smoke = !json.value("tenability", Json()).is_null();
    const Json refuges = json.value("refuges", Json::object());
    for (const auto& refuge : refuges.items()) records.refuges.push_back(refuge.key());
    for (const auto& exit : json.at("exits").items()) records.exits.push_back(exit.key());
    for (const auto& floor : json.at("trajectories").items()) {
      records.floors.push_back(floor.key());
      records.trajectory_files.push_back(folder /
                                         fs::path(floor.value().get<std::string>()).filename());
    }
    if (records.floors.empty()) {
      throw InputError(
          fmt::format("{}: the run has no trajectories. {}", folder.string(), kRemedy));
    }
    return json.at("people");
  } catch (const Json::exception&) {
    throw InputError(fmt::format("{}: not the summary of a run. {}", file.string(), kRemedy));
  }
}

// Undoes the quoting, and the mark that keeps a spreadsheet from seeing a formula.
std::string plain_name(std::string_view cell) {
  if (cell.starts_with('\'') && trim(cell.substr(1)).find_first_of("=+-@") == 0) {
    cell = trim(cell.substr(1));
  }
  std::string name(cell);
  for (std::size_t at = 0; (at = name.find("\"\"", at)) != std::string::npos; ++at) {
    name.erase(at, 1);
  }
  return name;
}

// The file may since have been through a spreadsheet, so columns go by name and rows by id.
class PeopleReader {
 public:
  PeopleReader(fs::path file, RunRecords& records)
      : file_(std::move(file)),
        text_(read_text_file(file_, std::numeric_limits<std::uintmax_t>::max())),
        cursor_(text_),
        records_(records) {}

  void read(std::size_t people) {
    const std::size_t mark = text_.find_first_of(",;\t");
    const char delimiter = mark == std::string::npos ? ',' : text_[mark];
    cursor_.next(delimiter, row_);
    const std::size_t id = column("id");
    const std::size_t crowd = column("crowd");
    const std::size_t exit = column("exit");
    const std::size_t exit_time = column("exit_time");
    const auto overcome_time = find_name("incapacitated_time", row_.cells);

    std::map<std::string, int, std::less<>> exits;
    for (const std::string& name : records_.exits) exits.emplace(trim(name), exits.size());
    std::map<std::string, std::size_t> crowds;
    std::vector<std::pair<std::size_t, std::uint16_t>> members;
    exits.emplace(kOwnGoalName, -1);
    while (cursor_.next(delimiter, row_)) {
      const double person = number(id);
      if (person < 1 || person > static_cast<double>(people)) fail("the run has no such id");
      const auto [known, is_new] = crowds.emplace(plain_name(cell(crowd)), crowds.size());
      if (is_new) records_.crowds.push_back(known->first);
      members.emplace_back(static_cast<std::size_t>(person) - 1, known->second);
      if (overcome_time && !cell(*overcome_time).empty()) {
        records_.overcome_times[members.back().first] = number(*overcome_time);
      }
      if (cell(exit).empty()) continue;
      const std::string reached = plain_name(cell(exit));
      const auto taken = exits.find(reached);
      if (taken == exits.end() && std::ranges::count(records_.refuges, reached, trim) > 0) {
        records_.sheltered_times[members.back().first] = number(exit_time);
        continue;
      }
      if (taken == exits.end()) fail(fmt::format("the run has no exit {}", in_quotes(cell(exit))));
      records_.arrivals.push_back({number(exit_time), taken->second, members.back().first});
    }
    if (members.size() != people) {
      fail(fmt::format("it lists {} people, and the run had {}", members.size(), people));
    }
    records_.person_crowds.resize(people);
    for (const auto& [person, index] : members) records_.person_crowds[person] = index;
    std::ranges::stable_sort(records_.arrivals, {}, &RecordedArrival::time);
  }

 private:
  [[nodiscard]] std::size_t column(std::string_view name) const {
    const auto index = find_name(name, row_.cells);
    if (!index) fail(fmt::format("there is no column \"{}\"", name));
    return *index;
  }

  [[nodiscard]] std::string_view cell(std::size_t index) const {
    return index < row_.cells.size() ? row_.cells[index] : std::string_view();
  }

  [[nodiscard]] double number(std::size_t index) const {
    const auto parsed = parse_csv_number(cell(index));
    if (!parsed) fail(fmt::format("{} is not a number", in_quotes(cell(index))));
    return parsed->value;
  }

  [[noreturn]] void fail(std::string_view problem) const {
    throw InputError(fmt::format("{}:{}: {}. {}", file_.string(), row_.line, problem, kRemedy));
  }

  fs::path file_;
  std::string text_;
  CsvCursor cursor_;
  CsvRow row_;
  RunRecords& records_;
};

}  // namespace

RunRecords read_run_records(const fs::path& folder) {
  RunRecords records;
  const std::size_t people = read_summary(folder, records);
  PeopleReader(folder / kPeopleFile, records).read(people);
  return records;
}

}  // namespace footfall::engine
