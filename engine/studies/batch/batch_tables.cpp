// Writes a batch's runs.csv, cases.csv, clearance.csv and summary.json.

#include <nlohmann/json.hpp>

#include <array>
#include <cmath>
#include <numeric>
#include <set>

#include "engine/base/csv.hpp"
#include "engine/base/rounding.hpp"
#include "engine/output/report/margins.hpp"
#include "engine/output/results/result_folder.hpp"
#include "engine/output/results/summary.hpp"
#include "engine/studies/batch/batch_results.hpp"
#include "footfall/version.hpp"

namespace footfall::engine::study {
namespace {

constexpr int kBatchFormat = 1;

using CaseFigure = std::pair<const char*, std::optional<double> CaseReport::*>;
constexpr std::array<CaseFigure, 7> kCaseFigures{{{"mean", &CaseReport::mean},
                                                  {"deviation", &CaseReport::deviation},
                                                  {"minimum", &CaseReport::minimum},
                                                  {"maximum", &CaseReport::maximum},
                                                  {"p95", &CaseReport::p95},
                                                  {"p95_low", &CaseReport::p95_low},
                                                  {"p95_high", &CaseReport::p95_high}}};

constexpr std::string_view kTenabilityColumns =
    ",untenable_people,overcome,least_visibility,highest_temperature,highest_fed";

// A batch with no smoke keeps the columns that it always had.
bool has_tenability(const BatchResults& results) {
  return std::ranges::any_of(results.cases,
                             [](const CaseRuns& it) { return it.report.tenability.has_value(); });
}

void write_tenability(CsvWriter& csv, const std::optional<TenabilityReport>& report) {
  report ? csv.integer(report->people).integer(report->overcome) : csv.blank().blank();
  const TenabilityReport all = report.value_or(TenabilityReport());
  for (const std::optional<LimitReport>& it : {all.visibility, all.temperature, all.fed}) {
    csv.decimal_or_blank(it ? it->worst : NAN);
  }
}

bool is_plot_file(std::string_view name) {
  return name.starts_with("report.") && name.ends_with(".csv");
}

std::string swept_columns(const Outline& study) {
  std::string columns = study.has_scenarios() ? "scenario," : "";
  for (const std::string& key : study.keys) columns.append(CsvText(key).field()) += ',';
  return columns;
}

void write_swept(CsvWriter& csv, const SweepCase& one) {
  if (!one.scenario.name.empty()) csv.text(CsvText(one.scenario.name));
  for (const std::string& value : one.values) {
    // A negative number is no formula.
    value.find_first_not_of("0123456789.", 1) == std::string::npos&& value.size() > 1 &&
            value[0] == '-'
        ? csv.plain(value)
        : csv.text(CsvText(value));
  }
}

void write_run_rows(const std::filesystem::path& file, const BatchResults& results) {
  const bool has_smoke = has_tenability(results);
  CsvWriter csv(file, swept_columns(results.study) +
                          "seed,status,evacuation_time,remaining,state_hash" +
                          std::string(has_smoke ? kTenabilityColumns : ""));
  for (std::size_t one = 0; one < results.cases.size(); ++one) {
    for (const RunRecord* run : results.cases[one].runs) {
      write_swept(csv, results.study.cases[one]);
      csv.plain(std::to_string(run->seed)).plain(run->status());
      run->has_failed() ? csv.blank() : csv.decimal(run->evacuation_time());
      run->error.empty() ? csv.integer(run->remaining) : csv.blank();
      csv.text(CsvText(run->state_hash));
      if (has_smoke) write_tenability(csv, run->tenability);
      csv.end_row();
    }
  }
  csv.close();
}

void write_case_rows(const std::filesystem::path& file, const BatchResults& results) {
  std::string header = swept_columns(results.study) + "runs,failed";
  for (const auto& [name, figure] : kCaseFigures) header.append(",").append(name);
  const bool has_smoke = has_tenability(results);
  if (has_smoke) header.append(",untenable").append(kTenabilityColumns);
  CsvWriter csv(file, header);
  for (std::size_t one = 0; one < results.cases.size(); ++one) {
    const CaseReport& report = results.cases[one].report;
    write_swept(csv, results.study.cases[one]);
    csv.integer(report.runs).integer(report.failed);
    for (const auto& [name, figure] : kCaseFigures) csv.decimal_or_blank(report.*figure);
    if (has_smoke) {
      report.tenability ? csv.integer(report.untenable) : csv.blank();
      write_tenability(csv, report.tenability);
    }
    csv.end_row();
  }
  csv.close();
}

void write_clearance_rows(const std::filesystem::path& file, const BatchResults& results) {
  CsvWriter csv(file, swept_columns(results.study) +
                          "kind,name,floor,never_cleared,mean,minimum,p95,maximum," +
                          std::string(report::kMarginColumns));
  for (std::size_t index = 0; index < results.cases.size(); ++index) {
    const SweepCase& one = results.study.cases[index];
    const std::vector<Spread> spreads = clearance_spreads(one, results.cases[index]);
    const auto air = results.air.find(index);
    for (std::size_t place = 0; place < spreads.size(); ++place) {
      const report::PlaceName& name = (*one.places)[place];
      const Spread& it = spreads[place];
      write_swept(csv, one);
      csv.plain(kind_word(name)).text(CsvText(name.name)).text(CsvText(name.floor));
      csv.integer(it.endless);
      for (const double time : {it.mean, it.least, it.p95, it.most}) csv.decimal_or_blank(time);
      report::write_margin(csv, air != results.air.end() ? &air->second[place] : nullptr,
                           required_time(it));
      csv.end_row();
    }
  }
  csv.close();
}

nlohmann::ordered_json or_null(const std::optional<double>& value) {
  return value ? nlohmann::ordered_json(*value) : nlohmann::ordered_json();
}

nlohmann::ordered_json tenability_summary(const CaseReport& report) {
  if (!report.tenability) return {};
  const auto limit = [](const std::optional<LimitReport>& it) {
    return it ? nlohmann::ordered_json{{"people", it->people}, {"worst", it->worst}}
              : nlohmann::ordered_json();
  };
  const TenabilityReport& it = *report.tenability;
  return {{"untenable_runs", report.untenable},
          {"people", it.people},
          {"overcome", it.overcome},
          {"visibility", limit(it.visibility)},
          {"temperature", limit(it.temperature)},
          {"fed", limit(it.fed)}};
}

void add_measures(nlohmann::ordered_json& json, const CaseRuns& own) {
  using Figure = std::pair<const char*, double RunRecord::*>;
  for (const auto& [name, figure] : {Figure{"mean_distance", &RunRecord::mean_distance},
                                     {"longest_distance", &RunRecord::longest_distance},
                                     {"peak_density", &RunRecord::peak_density},
                                     {"congested_time", &RunRecord::congested_time},
                                     {"jammed_time", &RunRecord::jammed_time}}) {
    json[name] = nullptr;
    if (const std::optional<Spread> it = spread_of(own, figure)) {
      json[name] = {
          {"mean", it->mean}, {"minimum", it->least}, {"p95", it->p95}, {"maximum", it->most}};
    }
  }
  json["openings"] = nlohmann::ordered_json::array();
  for (const QueueSpread& it : queue_spreads(own)) {
    json["openings"].push_back({{"opening", it.opening->opening},
                                {"place", it.opening->place},
                                {"width", it.opening->width},
                                {"capacity", it.opening->capacity},
                                {"runs", it.runs},
                                {"passed", it.passed},
                                {"longest_queue", it.queue},
                                {"longest_wait", it.wait}});
  }
}

nlohmann::ordered_json case_summary(const Outline& study, const SweepCase& one,
                                    const CaseRuns& own) {
  const auto none = nlohmann::ordered_json::object();
  nlohmann::ordered_json json{{"scenario", nullptr},
                              {"values", none},
                              {"first_seed", one.first.seed},
                              {"runs", own.report.runs},
                              {"failed", own.report.failed},
                              {"missing", own.missing},
                              {"converged", own.report.converged},
                              {"level_of_detail", one.has_focus},
                              {"evacuation_time", none},
                              {"hand_time", or_null(own.report.hand_time)},
                              {"tenability", tenability_summary(own.report)},
                              {"exits", none},
                              {"doors", none},
                              {"errors", nlohmann::ordered_json::array()}};
  if (study.has_scenarios()) json["scenario"] = one.scenario.name;
  for (std::size_t key = 0; key < study.keys.size(); ++key)
    json["values"][study.keys[key]] = one.values[key];
  for (const auto& [name, figure] : kCaseFigures)
    json["evacuation_time"][name] = or_null(own.report.*figure);
  const std::vector<MeanUse> exits = mean_exit_use(one, own);
  for (std::size_t exit = 0; exit < exits.size(); ++exit) {
    json["exits"][one.exits[exit]] = {{"people", exits[exit].people},
                                      {"last", or_null(exits[exit].last)},
                                      {"flow", or_null(exits[exit].flow)}};
  }
  const std::vector<double> doors = mean_door_use(one, own);
  for (std::size_t door = 0; door < doors.size(); ++door)
    json["doors"][one.doors[door]] = doors[door];
  for (const RunRecord* run : own.runs) {
    if (!run->error.empty())
      json["errors"].push_back({{"seed", run->seed}, {"message", run->error}});
  }
  add_measures(json, own);
  return json;
}

void write_batch_summary(const std::filesystem::path& path, const BatchResults& results) {
  const BatchOptions& options = results.options;
  nlohmann::ordered_json json{{"format", kBatchFormat},
                              {"kind", "batch"},
                              {"version", version()},
                              {"made_by", results.made_by},
                              {"name", results.study.name},
                              {"overrides", results.study.overrides},
                              {"sweeps", results.study.keys},
                              {"runs_per_case", options.runs},
                              {"converge", or_null(options.converge)},
                              {"runs", results.runs()},
                              {"failed", results.failed()},
                              {"untenable", results.untenable()},
                              {"missing", results.missing()},
                              {"interrupted", results.is_cancelled},
                              {"cases", nlohmann::ordered_json::array()},
                              {"warnings", results.warnings}};
  for (std::size_t one = 0; one < results.cases.size(); ++one) {
    json["cases"].push_back(
        case_summary(results.study, results.study.cases[one], results.cases[one]));
  }
  std::set<std::string> plots;
  for (const auto& entry : std::filesystem::directory_iterator(path.parent_path())) {
    if (const std::string name = entry.path().filename(); is_plot_file(name)) plots.insert(name);
  }
  json["report_files"] = plots;
  write_whole(path, json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
}

template <typename Count>
std::int64_t sum_over(const std::vector<CaseRuns>& cases, Count count) {
  return std::transform_reduce(cases.begin(), cases.end(), std::int64_t{0}, std::plus(), count);
}

}  // namespace

std::int64_t BatchResults::runs() const {
  return sum_over(cases, [](const CaseRuns& it) { return it.report.runs; });
}
std::int64_t BatchResults::failed() const {
  return sum_over(cases, [](const CaseRuns& it) { return it.report.failed; });
}
std::int64_t BatchResults::untenable() const {
  return sum_over(cases, [](const CaseRuns& it) { return it.report.untenable; });
}
std::int64_t BatchResults::errors() const {
  return sum_over(cases,
                  [](const CaseRuns& it) { return it.report.runs - std::ssize(it.ended_runs()); });
}
std::int64_t BatchResults::uncounted_failures() const {
  return sum_over(cases, [](const CaseRuns& it) { return it.uncounted_failures; });
}
std::int64_t BatchResults::missing() const {
  return sum_over(cases, [](const CaseRuns& it) { return it.missing; });
}

void write_batch_tables(const std::filesystem::path& folder, const BatchResults& results) {
  write_run_rows(folder / kRunsFile, results);
  write_case_rows(folder / kCasesFile, results);
  write_clearance_rows(folder / kClearanceFile, results);
  write_batch_summary(folder / kSummaryFile, results);
}

}  // namespace footfall::engine::study
