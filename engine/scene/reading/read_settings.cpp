// Reads the tables [simulation] and [model].
#include <fmt/format.h>

#include <algorithm>

#include "engine/scene/limits.hpp"
#include "engine/scene/reading/read_entries.hpp"

namespace footfall::engine {
namespace {

constexpr double kShortestStep = 0.001;
constexpr double kLongestStep = 0.25;

void read_simulation(const Field& table, Settings& settings) {
  table.allow_only({"seed", "max_time", "dt", "model", "profile", "routing", "alarm"});
  if (const auto seed = table.find("seed")) settings.seed = seed->whole_number();
  settings.max_time =
      table.number_or("max_time", settings.max_time, kShortestStep, kLongestTime, "s");
  settings.dt = table.number_or("dt", settings.dt, kShortestStep, kLongestStep, "s");
  settings.alarm = table.number_or("alarm", 0, 0, kLongestTime, "s");
  if (const auto model = table.find("model")) settings.model = read_model(*model);
  if (const auto profile = table.find("profile")) {
    settings.profile = static_cast<Profile>(
        profile->choice({profile_name(Profile::kDesign), profile_name(Profile::kMeasured)}));
  }
  if (const auto routing = table.find("routing")) settings.routing = read_routing(*routing);
}

// The limit as written in the table: 0.1F is a little more than 0.1, which it must not refuse.
double as_written(float limit) {
  constexpr double kMillionths = 1e6;
  return std::round(limit * kMillionths) / kMillionths;
}

void read_parameters(const Field& table, Parameters& parameters,
                     std::vector<std::string>& warnings) {
  Words names;
  for (const ParameterInfo& info : parameter_table()) names.push_back(info.name);
  for (const RetiredParameter& retired : retired_parameters()) {
    const auto field = table.find(retired.name);
    if (field && warn_if_retired(*field, retired.name, warnings)) names.push_back(retired.name);
  }
  table.allow_only(names);
  for (const ParameterInfo& info : parameter_table()) {
    if (const auto field = table.find(info.name)) {
      parameters.*info.member = read_parameter(*field, info);
    }
  }
}

}  // namespace

float read_parameter(const Field& field, const ParameterInfo& info) {
  return static_cast<float>(field.number(as_written(info.min), as_written(info.max), info.unit));
}

bool warn_if_retired(const Field& field, std::string_view name,
                     std::vector<std::string>& warnings) {
  const auto retired = std::ranges::find(retired_parameters(), name, &RetiredParameter::name);
  if (retired == retired_parameters().end()) return false;
  warnings.push_back(fmt::format("{}: no longer has any effect, and can be removed: {}",
                                 field.subject(), retired->advice));
  return true;
}

Routing read_routing(const Field& field) {
  return static_cast<Routing>(
      field.choice({routing_name(Routing::kQuickest), routing_name(Routing::kShortest)}));
}

SteeringModel read_model(const Field& field) {
  return static_cast<SteeringModel>(field.choice({kModelNames.begin(), kModelNames.end()}));
}

Settings read_settings(const Field& root, std::vector<std::string>& warnings) {
  Settings settings;
  if (const auto table = root.find("simulation")) read_simulation(*table, settings);
  settings.parameters = profile_parameters(settings.profile);
  if (const auto table = root.find("model")) read_parameters(*table, settings.parameters, warnings);
  return settings;
}

}  // namespace footfall::engine
